// line_buffer.h: cuts what a child has written into lines, for each system's child.c.
#pragma once

#include <string.h>

#include "platform/child.h"

typedef struct {
    size_t size;
    char bytes[CHILD_LINE_BYTES - 1];
} LineBuffer;

// False if it holds no whole line. A full buffer counts as one.
static inline bool line_buffer_take(LineBuffer *buffer, char line[CHILD_LINE_BYTES]) {
    const char *newline = memchr(buffer->bytes, '\n', buffer->size);
    if (newline == NULL && buffer->size < sizeof buffer->bytes) {
        return false;
    }
    const size_t length = newline != NULL ? (size_t)(newline - buffer->bytes) : buffer->size;
    const size_t taken = length + (newline != NULL);
    memcpy(line, buffer->bytes, length);
    line[length] = '\0';
    buffer->size -= taken;
    memmove(buffer->bytes, buffer->bytes + taken, buffer->size);
    return true;
}
