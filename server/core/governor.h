// governor.h: an overloaded server keeps its 60 ticks a second, and sends fewer snapshots.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { FULL_RATE_INTERVAL_TICKS = 2, SLOWEST_INTERVAL_TICKS = 12 };

typedef struct {
    uint32_t interval_ticks;     // between one client's snapshots
    uint32_t ticks, heavy_ticks; // in this window
    int64_t total_cost_us;
    uint32_t calm_windows, extra_patience;
    bool has_eased;
} Governor;

// Returns whether the interval changed.
bool governor_note(Governor *governor, int64_t tick_cost_us);
