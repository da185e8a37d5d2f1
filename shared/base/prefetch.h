// prefetch.h: for the two loops that walk a thousand cold clients. Only source files include it,
// and a use stays only while the benchmark shows that it gains 3%.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Starts fetching these bytes into the cache, so that their misses overlap with other work.
static inline void prefetch_bytes(const void *start, size_t size) {
    enum { CACHE_LINE_BYTES = 64 };
    const size_t skew = (uintptr_t)start % CACHE_LINE_BYTES;
    for (size_t offset = 0; offset < skew + size; offset += CACHE_LINE_BYTES) {
        __builtin_prefetch((const char *)start + (offset > 0 ? offset - skew : 0));
        // GCC takes a function that only prefetches for one that does nothing, and drops calls to
        // it.
        __asm__ volatile("");
    }
}
