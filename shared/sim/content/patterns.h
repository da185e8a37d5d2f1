// patterns.h: what bosses fire, and in what order.
#pragma once

#include "sim/content/kinds.h"
#include "sim/content/shot_law.h"

// In px, seconds and degrees. A `spread` of 0 makes a full ring.
typedef struct {
    int32_t count;
    float spread, speed, life;
    int32_t stagger_ticks;
    float acceleration, min_speed, turn, gravity;
    bool polar, alternates, reaim;
    int32_t bounces;
    uint32_t edges;
} Pattern;

// Zeroed for a shot that is not of FAMILY_PATTERN.
extern const Pattern patterns[SHOT_KIND_COUNT];

// `repeats` volleys, `every_ticks` apart and each turned by `turn_deg`, and then a rest.
typedef struct {
    ShotKind kind;
    int32_t repeats, every_ticks, rest_ticks;
    bool aimed; // at the nearest player; otherwise straight up
    float turn_deg;
} BossMove;

enum { BOSS_MOVES = 4 };

// A boss goes through its moves in order, for ever.
extern const BossMove boss_moves[BOSS_COUNT][BOSS_MOVES];
