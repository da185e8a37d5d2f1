// boss_spec.h: each boss as a row: its name, and what it fires in each phase.
#pragma once

#include "sim/content/kinds.h"
#include "sim/content/rules.h"

// `repeats` volleys, `every_ticks` apart and each turned by `turn_deg`, and then a rest.
typedef struct {
    ShotKind kind;
    int32_t repeats, every_ticks, rest_ticks;
    bool aimed; // at the nearest player; otherwise straight up
    float turn_deg;
} BossMove;

enum { BOSS_PHASES = 2, BOSS_MOVES = 4 };

typedef struct {
    const char *name;
    BossMove moves[BOSS_PHASES][BOSS_MOVES]; // it goes through a phase's in order, for ever
} BossSpec;

extern const BossSpec boss_specs[BOSS_COUNT];

// Whether a boss with this much of its health left is in its second phase.
static inline bool boss_is_enraged(const Rules *rules, uint32_t percent) {
    return percent > 0 && percent <= (uint32_t)rules->boss_rage_percent;
}
