// memory.h: allocation for sizes that the caller has already bounded.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Zeroed memory, released with free. Ends the program with a message if there is none left.
void *memory_alloc(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
// The same, but not zeroed: for large arrays of which only the start is usually touched.
void *memory_reserve(size_t count, size_t size) __attribute__((returns_nonnull, malloc));

// Ends the program as those two do, for a library that has found no memory.
_Noreturn void memory_run_out(void);

// A loop over many cold objects fetches each one's own memory two turns ahead, and what that
// points to one turn ahead.
typedef enum { PREFETCH_OWN, PREFETCH_LINKED } PrefetchDepth;

// Starts fetching these bytes into the cache, so that their misses overlap with other work.
static inline void memory_prefetch(const void *start, size_t size) {
    enum { CACHE_LINE_BYTES = 64 };
    const size_t skew = (uintptr_t)start % CACHE_LINE_BYTES;
    for (size_t offset = 0; offset < skew + size; offset += CACHE_LINE_BYTES) {
        __builtin_prefetch((const char *)start + (offset > 0 ? offset - skew : 0));
        // GCC takes a function that only prefetches for one that does nothing, and drops calls to
        // it.
        __asm__ volatile("");
    }
}
