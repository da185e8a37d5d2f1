#include "tests/ai/contests.h"

#include <stdio.h>
#include <stdlib.h>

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

// The built-in maps that suit the mode, and then `random`. NULL after the last.
static const char *next_map(Mode mode, size_t *index) {
    while (*index < catalog_count() && !catalog_at(*index)->suits[mode]) {
        ++*index;
    }
    const size_t at = (*index)++;
    return at < catalog_count() ? catalog_at(at)->name : at == catalog_count() ? "random" : NULL;
}

static void print_round(const Contest *contest) {
    const ContestResult result = contest_play(contest);
    const int32_t seconds = round_to_int(result.seconds);
    printf(" %d:%02d, %u–%u of %u |", seconds / 60, seconds % 60, result.scores[0],
           result.scores[1], result.limit);
    fflush(stdout);
}

void contests_report_rounds(const Rules *rules, uint64_t seed) {
    static const int32_t sizes[] = {8, 32, 200};
    puts("| Mode | Map | 8 players | 32 | 200 |\n| --- | --- | --- | --- | --- |");
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        size_t index = 0;
        for (const char *map;
             mode_has_teams(&mode_specs[mode]) && (map = next_map(mode, &index));) {
            printf("| %s | `%s` |", mode_names[mode], map);
            for (size_t i = 0; i < COUNT_OF(sizes); i++) {
                print_round(&(Contest){mode, map, *rules, sizes[i], .seed = seed});
            }
            putchar('\n');
        }
    }
}

void contests_report_sides(const Rules *rules, uint64_t seed, int32_t rounds) {
    puts("| Mode | Map | Blue wins | Red wins | Draws | Blue's share of wins |\n"
         "| --- | --- | --- | --- | --- | --- |");
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        size_t index = 0;
        for (const char *map;
             mode_has_teams(&mode_specs[mode]) && (map = next_map(mode, &index));) {
            uint32_t outcomes[OUTCOME_COUNT] = {0};
            for (int32_t round = 0; round < rounds; round++) {
                const Contest contest = {mode, map, *rules, SIDES_PLAYERS,
                                         .seed = seed + (uint64_t)round};
                outcomes[contest_play(&contest).outcome]++;
            }
            const uint32_t blue = outcomes[OUTCOME_BLUE_WINS];
            const uint32_t red = outcomes[OUTCOME_RED_WINS];
            printf("| %s | `%s` | %u | %u | %u | %.0f%% |\n", mode_names[mode], map, blue, red,
                   outcomes[OUTCOME_DRAW], 100.0 * blue / max_uint(blue + red, 1));
            fflush(stdout);
        }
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

void contests_report_fleets(const Rules *rules, uint64_t seed, int32_t rounds) {
    puts("| Map | A mixed team beats all tanks | All planes |\n| --- | --- | --- |");
    size_t index = 0;
    for (const char *map; (map = next_map(MODE_CONQUEST, &index)) != NULL;) {
        const Contest contest = {MODE_CONQUEST, map, *rules, FLEET_PLAYERS, .seed = seed};
        printf("| `%s` |", map);
        print_mixed_against(contest, FLEET_USUAL_ONLY, rounds);
        print_mixed_against(contest, FLEET_OTHER_ONLY, rounds);
        putchar('\n');
    }
}
