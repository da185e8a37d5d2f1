// range.h: a firing range: a world in which a test places every body itself.
#pragma once

#include "sim/world/bodies.h"
#include "sim/world/world.h"

enum { RANGE_SLOTS = 8 };

typedef struct {
    Arena arena;
    World *world;
    Input inputs[RANGE_SLOTS];
    uint32_t event_counts[EVENT_KIND_COUNT];
} Range;

// On an open map of 100x60 tiles. No wave comes, no pickup appears and missiles start loaded,
// unless the rules say otherwise.
Range *range_create(Mode mode, const char *rules);
Range *range_create_on(Mode mode, const char *rules, Map map);
void range_destroy(Range *range);

// These are fully grown and unshielded.
Body *range_player(Range *range, PlayerSlot slot, Team team, Vec2 position);
Body *range_enemy(Range *range, BodyKind kind, Vec2 position);
Body *range_missile(Range *range, Side side, Pose pose, BodyId target);
void range_fire(Range *range, ShotKind kind, Side side, Pose from);
void range_wall(Range *range, int32_t x, int32_t y, int32_t width, int32_t height);

void range_run(Range *range, int32_t ticks);
// Returns the ticks that it took, or -1.
int32_t range_run_until(Range *range, EventKind kind, int32_t most_ticks);
uint32_t range_count(const Range *range, BodyKind kind);
// The oldest; NULL if there is none.
Body *range_find(const Range *range, BodyKind kind);
uint32_t range_shots(const Range *range);
