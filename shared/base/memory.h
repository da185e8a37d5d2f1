// memory.h: allocation for sizes that the caller has already bounded.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Zeroed memory, released with free. Ends the program with a message if there is none left.
void *memory_alloc(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
// The same, but not zeroed: for large arrays of which only the start is usually touched.
void *memory_reserve(size_t count, size_t size) __attribute__((returns_nonnull, malloc));

// The same for realloc. `memory` may be NULL, and what is added is not zeroed.
void *memory_resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
// Ends the program as those do, for a library that has found no memory.
_Noreturn void memory_run_out(void);
