// usage.h: what this process takes of the machine, all its threads together.
#pragma once

#include <stdint.h>

// What the system will not tell is 0.
typedef struct {
    double cpu_s; // user and system
    uint64_t resident_bytes, virtual_bytes;
} Usage;

Usage usage_now(void);
