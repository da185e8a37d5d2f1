// patterns.h: the volleys that bosses fire.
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
