#include "tests/ai/trial.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "server/maps/catalog.h"
#include "sim/world/upgrades.h"

typedef struct {
    Vec2 anchor;
    int32_t anchored_ticks;
    Vec2 course;
    float aim_rad, aim_turn_rad;
} Watch;

typedef struct {
    const Trial *trial;
    Findings findings;
    uint32_t living_ticks, firing_ticks, turns, aim_shakes, views, seen;
} Tally;

Rules trial_rules(Difficulty difficulty) {
    Rules rules = rules_preset(difficulty);
    rules.score_limit = 0;
    rules.team_score_limit = 0;
    rules.time_limit_s = 0;
    return rules;
}

BotMatch *trial_start(const Trial *trial) {
    const int32_t players = trial->idlers + trial->bots[SKILL_EASY] + trial->bots[SKILL_NORMAL] +
                            trial->bots[SKILL_HARD];
    Map map;
    Error error;
    if (!catalog_load(trial->map, players, trial->seed, &map, &error)) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    BotMatch *match = bot_match_create(trial->mode, &trial->rules, map, players, trial->seed);
    for (int32_t skill = 0; skill < SKILL_COUNT; skill++) {
        for (int32_t i = 0; i < trial->bots[skill]; i++) {
            bot_match_add_bot(match, (BotSkill)skill, trial->hold_fire);
        }
    }
    for (int32_t i = 0; i < trial->idlers; i++) {
        bot_match_add_idler(match);
    }
    for (PlayerSlot slot = 0; slot < match->player_count; slot++) {
        upgrades_grant(match->world, slot, trial->upgrades);
    }
    return match;
}

static void count_kill(Tally *tally, PlayerSlot killer) {
    int32_t end = 0;
    for (int32_t skill = 0; skill < SKILL_COUNT; skill++) {
        end += tally->trial->bots[skill];
        if (killer < end) {
            tally->findings.kills_by_skill[skill]++;
            return;
        }
    }
}

static void count_event(Tally *tally, const Event *event) {
    Findings *findings = &tally->findings;
    if (event->kind == EVENT_KILL && event->actor != NO_INDEX) {
        findings->kills_by_weapon[event->detail]++;
    }
    if (event->kind == EVENT_KILL || event->kind == EVENT_DESTROYED) {
        count_kill(tally, event->actor);
    }
    findings->bosses_beaten += event->kind == EVENT_DESTROYED && event->detail == BODY_BOSS;
    findings->hits_taken += event->kind == EVENT_HIT && body_is_vehicle((BodyKind)event->detail);
    findings->missiles_shot_down += event->kind == EVENT_BLAST && event->actor != NO_INDEX;
    findings->pickups += event->kind == EVENT_PICKUP;
    findings->revives += event->kind == EVENT_REVIVE;
}

static void watch_bot(Tally *tally, Watch *watch, const Vehicle *vehicle, Input input) {
    tally->living_ticks++;
    tally->firing_ticks += (input.buttons & BUTTONS_FIRE) != 0;

    const Vec2 course = vec2_unit(input_stick(input));
    if (!vec2_is_zero(course) &&
        vec2_dot(course, watch->course) < angle_direction(20 * RAD_PER_DEG).x) {
        tally->turns++;
        watch->course = course;
    }

    const float aim_rad = angle_unpack(input.aim, AIM_BITS);
    const float turn_rad = angle_wrap(aim_rad - watch->aim_rad);
    tally->aim_shakes += turn_rad * watch->aim_turn_rad < 0 &&
                         min_float(fabsf(turn_rad), fabsf(watch->aim_turn_rad)) > 2 * RAD_PER_DEG;
    watch->aim_rad = aim_rad;
    watch->aim_turn_rad = turn_rad;

    if (vec2_distance(vehicle->position, watch->anchor) > 2 * TILE_PX) {
        watch->anchor = vehicle->position;
        watch->anchored_ticks = 0;
    }
    const float stuck_s = (float)++watch->anchored_ticks * TICK_S;
    if (stuck_s > tally->findings.longest_stuck_s) {
        tally->findings.longest_stuck_s = stuck_s;
        tally->findings.stuck_at = watch->anchor;
    }
}

static void count_view(Tally *tally, const Scene *scene) {
    tally->views++;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        tally->seen += body_is_vehicle(scene->bodies[i].kind) &&
                       rect_contains(scene->camera, scene->bodies[i].position);
    }
}

Findings trial_play(const Trial *trial) {
    BotMatch *match = trial_start(trial);
    Watch *watches = memory_alloc(match->player_count, sizeof *watches);
    Tally tally = {.trial = trial};
    const int32_t ticks = trial->seconds * TICKS_PER_S;
    int32_t tick = 0;
    for (; tick < ticks && world_status(match->world)->phase == PHASE_PLAYING; tick++) {
        bot_match_step(match);
        uint32_t event_count = 0;
        const Event *events = world_events(match->world, &event_count);
        for (uint32_t i = 0; i < event_count; i++) {
            count_event(&tally, &events[i]);
        }
        for (PlayerSlot slot = 0; slot < match->player_count - trial->idlers; slot++) {
            const Vehicle *vehicle = world_vehicle(match->world, slot);
            if (vehicle == NULL) {
                watches[slot].anchored_ticks = 0;
                continue;
            }
            watch_bot(&tally, &watches[slot], vehicle, match->inputs[slot]);
            if (tick > ticks * 2 / 3 && tick % TICKS_PER_S == 0) {
                count_view(&tally, bot_match_scene(match, slot));
            }
        }
    }

    Findings findings = tally.findings;
    const float living_ticks = (float)max_uint(tally.living_ticks, 1);
    findings.seconds = (float)tick * TICK_S;
    findings.status = *world_status(match->world);
    findings.firing_share = (float)tally.firing_ticks / living_ticks;
    findings.turns_per_s = (float)tally.turns * TICKS_PER_S / living_ticks;
    findings.aim_shakes_per_s = (float)tally.aim_shakes * TICKS_PER_S / living_ticks;
    findings.players_in_view = (float)tally.seen / (float)max_uint(tally.views, 1);
    findings.world_hash = world_hash(match->world);
    free(watches);
    bot_match_destroy(match);
    return findings;
}
