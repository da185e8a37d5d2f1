#include "platform/clock.h"

#include "platform/windows/win32.h"

enum { TIMER_UNITS_PER_US = 10 };
enum { HIGH_RESOLUTION = 2 }; // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which MinGW 10 lacks

int64_t clock_now_us(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER per_s;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&per_s);
    return count.QuadPart / per_s.QuadPart * US_PER_S +
           count.QuadPart % per_s.QuadPart * US_PER_S / per_s.QuadPart;
}

void clock_sleep_until(int64_t deadline_us) {
    // Sleep() may round up to 15.6 ms, which is most of a tick.
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    for (int64_t now_us = clock_now_us(); now_us < deadline_us; now_us = clock_now_us()) {
        // A negative time counts from now.
        const LARGE_INTEGER due = {.QuadPart = (now_us - deadline_us) * TIMER_UNITS_PER_US};
        if (SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE)) {
            WaitForSingleObject(timer, INFINITE);
        } else {
            Sleep(1);
        }
    }
    CloseHandle(timer);
}

struct tm clock_utc(void) {
    const time_t now = time(NULL);
    struct tm utc = {0};
    gmtime_s(&utc, &now);
    return utc;
}
