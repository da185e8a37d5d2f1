// hash.h: a quick hash for checksums and keys. It is no defence against someone who picks inputs.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
    // `hash` is scrambled first, so that it too may be a plain small number.
    hash = (hash * UINT64_C(0xD6E8FEB86659FD93) + value + 1) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 29);
}

// The bytes must hold no padding.
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), next += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, next, sizeof word);
        hash = hash_add(hash, word);
    }
    uint64_t rest = 0;
    memcpy(&rest, next, size);
    return hash_add(hash, rest);
}
