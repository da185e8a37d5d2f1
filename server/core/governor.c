#include "server/core/governor.h"

#include "base/scalar.h"

// It goes by how many ticks were heavy, so that neither one long pause nor a burst is taken for
// load. A heavy tick is one that has used up its budget for snapshots.
enum { WINDOW_TICKS = 20, HEAVY_US = 14000, HEAVY_TICKS = 12, CALM_US = 13000 };
// Load comes in waves. Each time it returns, the governor waits twice as long before easing.
enum { LEAST_PATIENCE_WINDOWS = 4, MOST_PATIENCE_WINDOWS = 96 };

static void slow_down(Governor *governor) {
    governor->interval_ticks += governor->interval_ticks < SLOWEST_INTERVAL_TICKS;
    if (governor->has_eased) {
        governor->extra_patience =
            min_uint(2 * governor->extra_patience + LEAST_PATIENCE_WINDOWS, MOST_PATIENCE_WINDOWS);
    }
    governor->has_eased = false;
    governor->calm_windows = 0;
}

static void ease_if_calm(Governor *governor) {
    const uint32_t interval = governor->interval_ticks;
    // Snapshots are about two thirds of the cost.
    const int64_t cost_us = governor->total_cost_us / WINDOW_TICKS;
    const int64_t cost_if_faster_us = cost_us + cost_us * 2 / 3 / (interval - 1);
    if (interval == FULL_RATE_INTERVAL_TICKS) {
        governor->extra_patience -= governor->extra_patience > 0;
    } else if (cost_if_faster_us >= CALM_US) {
        governor->calm_windows = 0;
    } else if (++governor->calm_windows >= LEAST_PATIENCE_WINDOWS + governor->extra_patience) {
        governor->interval_ticks--;
        governor->has_eased = true;
        governor->calm_windows = 0;
    }
}

bool governor_note(Governor *governor, int64_t tick_cost_us) {
    const uint32_t before = governor->interval_ticks;
    governor->total_cost_us += tick_cost_us;
    governor->heavy_ticks += tick_cost_us > HEAVY_US;
    if (governor->heavy_ticks == HEAVY_TICKS) {
        slow_down(governor);
    } else if (++governor->ticks == WINDOW_TICKS) {
        ease_if_calm(governor);
    } else {
        return false;
    }
    governor->ticks = governor->heavy_ticks = 0;
    governor->total_cost_us = 0;
    return governor->interval_ticks != before;
}
