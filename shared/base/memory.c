#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

void memory_run_out(void) {
    fputs("Out of memory.\n", stderr);
    _Exit(EXIT_FAILURE);
}

static void *or_exit(void *memory) {
    if (memory == NULL) {
        memory_run_out();
    }
    return memory;
}

void *memory_alloc(size_t count, size_t size) {
    return or_exit(calloc(count > 0 ? count : 1, size));
}

void *memory_reserve(size_t count, size_t size) {
    return or_exit(malloc((count > 0 ? count : 1) * size));
}

void *memory_resize(void *memory, size_t count, size_t size) {
    return or_exit(realloc(memory, (count > 0 ? count : 1) * size));
}
