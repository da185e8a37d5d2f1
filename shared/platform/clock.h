// clock.h: the monotonic clock, for main loops. Everything below them is handed the time.
#pragma once

#include <stdint.h>
#include <time.h>

enum { US_PER_MS = 1000, US_PER_S = 1000000, WAIT_FOR_EVER = -1 };

int64_t clock_now_us(void);
// Returns early if a signal arrives.
void clock_sleep_until(int64_t deadline_us);
// The date and time of day, for any thread.
struct tm clock_utc(void);

static inline float seconds_between(int64_t earlier_us, int64_t later_us) {
    return (float)(later_us - earlier_us) / US_PER_S;
}
