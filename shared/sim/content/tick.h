// tick.h: time in the simulation is whole ticks, compared so that wrap-around is harmless.
#pragma once

#include <stdint.h>

#include "base/scalar.h"

enum { TICKS_PER_S = 60 };
#define TICK_S (1.0F / TICKS_PER_S)
#define TICK_US (1e6 / TICKS_PER_S)

typedef uint32_t Tick;

// Positive if `later` is indeed later.
static inline int32_t tick_diff(Tick later, Tick earlier) {
    return (int32_t)(later - earlier);
}

static inline int32_t ticks_from_s(float seconds) {
    return round_to_int(seconds * TICKS_PER_S);
}

// One tick off a timer that rests at zero.
static inline int32_t tick_down(int32_t ticks_left) {
    return ticks_left - (ticks_left > 0);
}
