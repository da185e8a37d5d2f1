// timer.h: the client's monotonic clock.
#pragma once

#include <SDL_timer.h>

#include "base/clock.h"

static inline int64_t timer_now_us(void) {
    const uint64_t count = SDL_GetPerformanceCounter();
    const uint64_t per_s = SDL_GetPerformanceFrequency();
    return (int64_t)(count / per_s * US_PER_S + count % per_s * US_PER_S / per_s);
}

static inline float seconds_between(int64_t earlier_us, int64_t later_us) {
    return (float)(later_us - earlier_us) / US_PER_S;
}
