#include "platform/clock.h"

#include "platform/posix/waiting.h"

int64_t clock_now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * US_PER_S + now.tv_nsec / 1000;
}

void clock_sleep_until(int64_t deadline_us) {
    const struct timespec deadline = timespec_from_us(deadline_us);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, NULL);
}

struct tm clock_utc(void) {
    const time_t now = time(NULL);
    struct tm utc = {0};
    gmtime_r(&now, &utc);
    return utc;
}
