// waves.h: what each co-op wave brings.
#pragma once

#include "sim/content/rules.h"

enum { WAVES_PER_BOSS = 5 };

typedef struct {
    int32_t tanks, towers, launchers;
    bool boss;
} Wave;

// Wave `number`, from 1, against this many living players.
Wave waves_plan(const Rules *rules, int32_t number, int32_t players);
