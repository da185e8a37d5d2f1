#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

void *memory_alloc(size_t count, size_t size) {
    void *memory = calloc(count > 0 ? count : 1, size);
    if (memory == NULL) {
        fputs("Out of memory.\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    return memory;
}
