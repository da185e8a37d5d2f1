// waves.h: what each co-op wave brings.
#pragma once

#include "sim/content/kinds.h"
#include "sim/content/rules.h"

enum { WAVES_PER_BOSS = 5 };

// Every wave has at least one of these, and they make up whatever rounding leaves over.
#define WAVE_FILLER BODY_TANK

typedef struct {
    int32_t counts[BODY_KIND_COUNT];
} Wave;

// Wave `number`, from 1, against this many players.
Wave waves_plan(const Rules *rules, int32_t number, int32_t players);
// The hint of an enemy that this wave is the first to bring, or NULL.
const char *waves_hint(const Rules *rules, int32_t number);
