// patterns.h: what bosses fire, and in what order.
#pragma once

#include "sim/content/shot_spec.h"

// For SHOT_RING and the kinds after it, at `pace` times the table's speed.
ShotSpec pattern_spec(ShotKind kind, float pace);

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
