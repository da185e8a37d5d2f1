#include "replay/bytes.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void bytes_reserve(Bytes *bytes, size_t capacity) {
    if (bytes->data != NULL && capacity <= bytes->capacity) {
        return;
    }
    uint8_t *data = realloc(bytes->data, capacity + 1);
    if (data == NULL) {
        memory_run_out();
    }
    bytes->data = data;
    bytes->capacity = capacity;
}

void bytes_append(Bytes *bytes, const void *data, size_t size) {
    if (size > 0) {
        memcpy(bytes_extend(bytes, size), data, size);
    }
}
