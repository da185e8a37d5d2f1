#include "platform/usage.h"

#include "platform/windows/win32.h"

#include <psapi.h>

static double seconds_in(FILETIME time) {
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 1e7;
}

Usage usage_now(void) {
    FILETIME created;
    FILETIME ended;
    FILETIME system = {0};
    FILETIME user = {0};
    GetProcessTimes(GetCurrentProcess(), &created, &ended, &system, &user);
    PROCESS_MEMORY_COUNTERS memory = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    return (Usage){seconds_in(system) + seconds_in(user), memory.WorkingSetSize,
                   memory.PagefileUsage};
}
