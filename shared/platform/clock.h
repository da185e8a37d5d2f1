// clock.h: the monotonic clock, for main loops. Everything below them is handed the time.
#pragma once

#include <stdint.h>

enum { US_PER_MS = 1000, US_PER_S = 1000000 };

int64_t clock_now_us(void);
// Returns early if a signal arrives.
void clock_sleep_until(int64_t deadline_us);
