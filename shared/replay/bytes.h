// bytes.h: a buffer that grows, and whole numbers in as few bytes as they need.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Zeroed is empty. The owner frees `data`.
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} Bytes;

void bytes_reserve(Bytes *bytes, size_t capacity);
void bytes_append(Bytes *bytes, const void *data, size_t size);

// Returns where the new bytes are.
static inline void *bytes_extend(Bytes *bytes, size_t size) {
    if (bytes->data == NULL || bytes->size + size > bytes->capacity) {
        bytes_reserve(bytes, 2 * (bytes->size + size) + 64);
    }
    bytes->size += size;
    return bytes->data + bytes->size - size;
}

static inline void bytes_put_number(Bytes *bytes, uint32_t number) {
    for (; number >= 0x80; number >>= 7) {
        *(uint8_t *)bytes_extend(bytes, 1) = (uint8_t)(number | 0x80);
    }
    *(uint8_t *)bytes_extend(bytes, 1) = (uint8_t)number;
}

// Differences wrap at 32 bits.
static inline void bytes_put_difference(Bytes *bytes, uint32_t difference) {
    bytes_put_number(bytes, difference << 1 ^ (0 - (difference >> 31)));
}

// Past its end it reads zeros.
typedef struct {
    const uint8_t *next, *end;
} Cursor;

static inline size_t cursor_left(const Cursor *cursor) {
    return (size_t)(cursor->end - cursor->next);
}

static inline uint32_t cursor_number(Cursor *cursor) {
    uint32_t number = 0;
    for (uint32_t shift = 0; shift < 32 && cursor->next < cursor->end; shift += 7) {
        const uint8_t byte = *cursor->next++;
        number |= (uint32_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            break;
        }
    }
    return number;
}

static inline uint32_t cursor_difference(Cursor *cursor) {
    const uint32_t number = cursor_number(cursor);
    return number >> 1 ^ (0 - (number & 1));
}
