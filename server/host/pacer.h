// pacer.h: when each tick is due. A short delay is caught up; a long one is given up, so that an
// overloaded server runs slowly instead of falling ever further behind.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/histogram.h"

enum { PACER_MAX_CATCH_UP_TICKS = 5 };

// Deadlines count from one origin, so rounding never adds up to drift.
typedef struct {
    int64_t origin_us;
    int64_t ticks_since_origin;
} Pacer;

// Ticks of an empty server are not counted.
typedef struct {
    uint64_t ticks;
    uint64_t late_ticks;    // began over a tick late
    uint64_t skipped_ticks; // given up
    Histogram tick_ms;
} TickStats;

int64_t pacer_due_us(const Pacer *pacer);
// Moves on to the next deadline. Returns how many ticks it gave up.
int64_t pacer_begin_tick(Pacer *pacer, int64_t now_us, TickStats *stats);
// After sleeping with nothing to do: no ticks are owed, and none comes early.
void pacer_resume(Pacer *pacer, int64_t now_us);
