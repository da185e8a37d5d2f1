#include "platform/usage.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

Usage usage_now(void) {
    struct timespec cpu = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);
    Usage usage = {.cpu_s = (double)cpu.tv_sec + (double)cpu.tv_nsec / 1e9};
    FILE *file = fopen("/proc/self/statm", "re");
    if (file == NULL) {
        return usage;
    }
    char pages[128];
    if (fgets(pages, sizeof pages, file) != NULL) {
        const uint64_t page_bytes = (uint64_t)sysconf(_SC_PAGESIZE);
        char *next = NULL;
        usage.virtual_bytes = strtoull(pages, &next, 10) * page_bytes;
        usage.resident_bytes = strtoull(next, NULL, 10) * page_bytes;
    }
    fclose(file);
    return usage;
}
