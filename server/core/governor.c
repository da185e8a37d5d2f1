#include "server/core/governor.h"

// It goes by how many ticks were heavy, so that one long pause is not taken for load.
enum { WINDOW_TICKS = 20, HEAVY_US = 14000, HEAVY_TICKS = 8, CALM_US = 13000, CALM_WINDOWS = 4 };

bool governor_note(Governor *governor, int64_t tick_cost_us) {
    governor->total_cost_us += tick_cost_us;
    governor->heavy_ticks += tick_cost_us > HEAVY_US;
    if (++governor->ticks < WINDOW_TICKS) {
        return false;
    }
    const uint32_t interval = governor->interval_ticks;
    // As if all of the cost were snapshots.
    const int64_t cost_if_faster_us =
        governor->total_cost_us / WINDOW_TICKS * interval / (interval - 1);
    Governor next = {.interval_ticks = interval};
    if (governor->heavy_ticks >= HEAVY_TICKS) {
        next.interval_ticks += interval < SLOWEST_INTERVAL_TICKS;
    } else if (interval > FULL_RATE_INTERVAL_TICKS && cost_if_faster_us < CALM_US) {
        next.calm_windows = (governor->calm_windows + 1) % CALM_WINDOWS;
        next.interval_ticks -= next.calm_windows == 0;
    }
    *governor = next;
    return next.interval_ticks != interval;
}
