#include "tests/ai/contests.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "server/maps/catalog.h"

enum { SAMPLE_EVERY_TICKS = 5 * TICKS_PER_S, SIDES_PLAYERS = 8, FLEET_PLAYERS = 16 };

static BotMatch *start(const Contest *contest) {
    Map map;
    Error error;
    if (!catalog_load(contest->map, contest->players, contest->seed, &map, &error)) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    BotMatch *match =
        bot_match_create(contest->mode, &contest->rules, map, contest->players, contest->seed);
    for (int32_t i = 0; i < contest->players; i++) {
        const PlayerSlot slot = bot_match_add_idler(match);
        const Team team = (Team)world_player(match->world, slot)->team;
        match->brains[slot] =
            brain_create((BrainSetup){.skill = SKILL_NORMAL,
                                      .seed = hash_add(hash_add(0, contest->seed), slot),
                                      .fleet = contest->fleets[team_index(team)]});
    }
    return match;
}

static void count_changes(ContestResult *result, const Objectives *before, const Objectives *now) {
    for (size_t i = 0; i < COUNT_OF(now->flags); i++) {
        result->flags_taken += flag_is_home(&before->flags[i]) && flag_is_carried(&now->flags[i]);
        result->flags_returned += before->flags[i].return_s > 1 && flag_is_home(&now->flags[i]);
    }
    for (uint32_t i = 0; i < now->zone_count; i++) {
        result->zones_taken +=
            before->zones[i].holder == TEAM_NONE && now->zones[i].holder != TEAM_NONE;
    }
}

typedef struct {
    uint32_t vehicles, planes, seen;
} Census;

static void take_census(Census *census, BotMatch *match) {
    for (PlayerSlot slot = 0; slot < match->player_count; slot++) {
        const Scene *scene = bot_match_scene(match, slot);
        census->vehicles += scene->alive;
        census->planes += scene->alive && body_flies(scene->vehicle.kind);
        for (uint32_t i = 0; scene->alive && i < scene->body_count; i++) {
            census->seen += body_is_vehicle(scene->bodies[i].kind) &&
                            rect_contains(scene->camera, scene->bodies[i].position);
        }
    }
}

ContestResult contest_play(const Contest *contest) {
    BotMatch *match = start(contest);
    const MatchStatus *status = world_status(match->world);
    ContestResult result = {0};
    Census census = {0};
    int32_t ticks = 0;
    while (status->phase == PHASE_PLAYING) {
        const Objectives before = *world_objectives(match->world);
        bot_match_step(match);
        count_changes(&result, &before, world_objectives(match->world));
        if (++ticks % SAMPLE_EVERY_TICKS == 0) {
            take_census(&census, match);
        }
    }
    for (PlayerSlot slot = 0; slot < match->player_count; slot++) {
        result.kills += world_player(match->world, slot)->deaths;
        result.captures += world_deeds(match->world, slot)->captures;
    }
    result.outcome = status->outcome;
    result.seconds = (float)ticks * TICK_S;
    result.scores[0] = status->blue_score;
    result.scores[1] = status->red_score;
    result.limit = world_objectives(match->world)->score_limit;
    result.plane_share = (float)census.planes / (float)max_uint(census.vehicles, 1);
    result.players_in_view = (float)census.seen / (float)max_uint(census.vehicles, 1);
    bot_match_destroy(match);
    return result;
}

// Steps a contest through the team modes, and in each the built-in maps that suit it and then
// `random`, as far as the survey asks for them. `place` starts at 0. False after the last.
static bool next_contest(const Survey *survey, size_t *place, Contest *contest) {
    const size_t maps = catalog_count() + 1;
    while (*place < MODE_COUNT * maps) {
        const Mode mode = (Mode)(*place / maps);
        const size_t index = (*place)++ % maps;
        const BuiltInMap *built_in = index < catalog_count() ? catalog_at(index) : NULL;
        const char *map = built_in != NULL ? built_in->name : "random";
        if (mode_has_teams(&mode_specs[mode]) && (built_in == NULL || built_in->suits[mode]) &&
            (survey->only[0] == '\0' || strcmp(survey->only, mode_names[mode]) == 0 ||
             strcmp(survey->only, map) == 0)) {
            *contest = (Contest){mode, map, survey->rules, .seed = survey->seed};
            return true;
        }
    }
    return false;
}

bool contests_exist(const Survey *survey) {
    size_t place = 0;
    Contest contest;
    return next_contest(survey, &place, &contest);
}

static void print_round(const Contest *contest) {
    const ContestResult result = contest_play(contest);
    const int32_t seconds = round_to_int(result.seconds);
    printf(" %d:%02d, %u–%u of %u |", seconds / 60, seconds % 60, result.scores[0],
           result.scores[1], result.limit);
    fflush(stdout);
}

void contests_report_rounds(const Survey *survey) {
    static const int32_t sizes[] = {8, 32, 200};
    puts("| Mode | Map | 8 players | 32 | 200 |\n| --- | --- | --- | --- | --- |");
    Contest contest;
    for (size_t place = 0; next_contest(survey, &place, &contest);) {
        printf("| %s | `%s` |", mode_names[contest.mode], contest.map);
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            contest.players = sizes[i];
            print_round(&contest);
        }
        putchar('\n');
    }
}

static void print_sides(Contest contest, int32_t rounds) {
    uint32_t outcomes[OUTCOME_COUNT] = {0};
    int32_t timed_out = 0;
    float seconds = 0;
    contest.players = SIDES_PLAYERS;
    for (int32_t round = 0; round < rounds; round++, contest.seed++) {
        const ContestResult result = contest_play(&contest);
        outcomes[result.outcome]++;
        timed_out += round_to_int(result.seconds) >= round_to_int(contest.rules.time_limit_s);
        seconds += result.seconds;
    }
    const uint32_t blue = outcomes[OUTCOME_BLUE_WINS];
    const uint32_t red = outcomes[OUTCOME_RED_WINS];
    const int32_t mean_s = round_to_int(seconds / (float)rounds);
    printf("| %s | `%s` | %u / %u / %u | %.0f%% | %d:%02d | %d |\n", mode_names[contest.mode],
           contest.map, blue, red, outcomes[OUTCOME_DRAW], 100.0 * blue / max_uint(blue + red, 1),
           mean_s / 60, mean_s % 60, timed_out);
    fflush(stdout);
}

void contests_report_sides(const Survey *survey) {
    puts("| Mode | Map | Blue / red / drawn | Blue's share of wins | Mean length "
         "| Ended by the clock |\n| --- | --- | --- | --- | --- | --- |");
    Contest contest;
    for (size_t place = 0; next_contest(survey, &place, &contest);) {
        print_sides(contest, survey->rounds);
    }
}

// The mixed team is blue and red by turns.
static void print_mixed_against(Contest contest, Fleet fleet, int32_t rounds) {
    const uint64_t seed = contest.seed;
    int32_t wins = 0;
    for (int32_t round = 0; round < rounds; round++) {
        contest.seed = seed + (uint64_t)round;
        contest.fleets[round % 2] = FLEET_MIXED;
        contest.fleets[1 - round % 2] = fleet;
        wins +=
            contest_play(&contest).outcome == (round % 2 ? OUTCOME_RED_WINS : OUTCOME_BLUE_WINS);
    }
    printf(" %d of %d |", wins, rounds);
    fflush(stdout);
}

void contests_report_fleets(const Survey *survey) {
    puts("| Map | A mixed team beats all tanks | All planes |\n| --- | --- | --- |");
    Contest contest;
    for (size_t place = 0; next_contest(survey, &place, &contest);) {
        if (mode_specs[contest.mode].objective == OBJECTIVE_ZONES) {
            contest.players = FLEET_PLAYERS;
            printf("| `%s` |", contest.map);
            print_mixed_against(contest, FLEET_USUAL_ONLY, survey->rounds);
            print_mixed_against(contest, FLEET_OTHER_ONLY, survey->rounds);
            putchar('\n');
        }
    }
}
