#include "tests/sim/range.h"

#include <stdio.h>

#include "base/memory.h"
#include "sim/modes/mode_hooks.h"
#include "sim/world/players.h"
#include "sim/world/shots.h"
#include "tests/support/rules.h"
#include "tests/support/test.h"

Range *range_create_on(Mode mode, const char *rules, Map map) {
    char text[512];
    snprintf(text, sizeof text, "wave-pause=60 pickup-tiles=0 pickup-chance=0 homing-arming=0 %s",
             rules);
    const Rules resolved = test_rules(text);
    Range *range = memory_alloc(1, sizeof *range);
    range->arena = arena_create(mode, &resolved, map);
    range->world = world_create(&range->arena, mode_hooks(range->arena.mode),
                                (WorldSetup){RANGE_SLOTS, 1, UINT32_MAX - 30, 0});
    return range;
}

Range *range_create(Mode mode, const char *rules) {
    return range_create_on(mode, rules, map_create("range", 100, 60));
}

void range_destroy(Range *range) {
    world_destroy(range->world);
    arena_destroy(&range->arena);
    free(range);
}

Body *range_player(Range *range, PlayerSlot slot, Team team, Vec2 position) {
    world_add_player(range->world, slot, team);
    Body *body = players_spawn(range->world, slot, position);
    body->shield_ticks = 0;
    bodies_index(range->world, BODY_LAYERS);
    return body;
}

Body *range_enemy(Range *range, BodyKind kind, Vec2 position) {
    Body *body =
        bodies_spawn(range->world, kind, (Side){TEAM_ENEMY, NO_INDEX}, (Pose){position, 0});
    require(body != NULL);
    body->age_ticks = ticks_from_s(range->arena.rules.tank_grow_s);
    bodies_index(range->world, BODY_LAYERS);
    return body;
}

Body *range_missile(Range *range, Side side, Pose pose, BodyId target) {
    Body *body = bodies_spawn(range->world, BODY_MISSILE, side, pose);
    require(body != NULL);
    body->target = target;
    return body;
}

void range_fire(Range *range, ShotKind kind, Side side, Pose from) {
    shots_fire(range->world, launch_make(&range->arena, kind, range->world->tick + 1, side.owner,
                                         side.team, from));
}

void range_wall(Range *range, int32_t x, int32_t y, int32_t width, int32_t height) {
    for (int32_t i = 0; i < width * height; i++) {
        map_set_wall(&range->arena.map, x + i % width, y + i / width);
    }
}

void range_run(Range *range, int32_t ticks) {
    for (int32_t tick = 0; tick < ticks; tick++) {
        world_step(range->world, range->inputs);
        for (uint32_t i = 0; i < range->world->event_count; i++) {
            range->event_counts[range->world->events[i].kind]++;
        }
    }
}

int32_t range_run_until(Range *range, EventKind kind, int32_t most_ticks) {
    const uint32_t before = range->event_counts[kind];
    for (int32_t tick = 1; tick <= most_ticks; tick++) {
        range_run(range, 1);
        if (range->event_counts[kind] > before) {
            return tick;
        }
    }
    return -1;
}

uint32_t range_count(const Range *range, BodyKind kind) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < range->world->unused_from; index++) {
        count += range->world->bodies[index].live && range->world->bodies[index].kind == kind;
    }
    return count;
}

Body *range_find(const Range *range, BodyKind kind) {
    for (uint32_t n = 0; n < range->world->pooled_count; n++) {
        Body *body = &range->world->bodies[range->world->pooled[n]];
        if (body->live && body->kind == kind) {
            return body;
        }
    }
    return NULL;
}

uint32_t range_shots(const Range *range) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < range->world->volley_count; i++) {
        count += (uint32_t)__builtin_popcount(range->world->volleys[i].launch.alive);
    }
    return count;
}
