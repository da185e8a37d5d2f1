// stream.h: bit packing, with one function for both directions.
//
// Each call takes the value to write and returns the value carried: `x = stream_bits(s, x, 5)`
// writes x or reads it. Failure is sticky: after it, reads give 0 and nothing is written past the
// buffer, so a whole message needs one check at its end.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *in; // NULL when writing
    uint8_t *out;
    size_t capacity;  // in bytes
    size_t position;  // in bits
    uint64_t partial; // the bits written so far of the last byte
    bool reading, failed;
} BitStream;

static inline BitStream stream_writer(uint8_t *bytes, size_t capacity) {
    return (BitStream){.out = bytes, .capacity = capacity};
}

static inline BitStream stream_reader(const uint8_t *bytes, size_t size) {
    return (BitStream){.in = bytes, .capacity = size, .reading = true};
}

// Returns the size in bytes; 0 if it failed, or if a reader has left whole bytes unread.
size_t stream_finish(BitStream *stream);

// Fails the stream unless the value just read makes sense.
static inline void stream_require(BitStream *stream, bool condition) {
    stream->failed = stream->failed || !condition;
}

static inline uint32_t bit_length(uint32_t value) {
    return value == 0 ? 0 : 32 - (uint32_t)__builtin_clz(value);
}

// Calls function(stream, ...) on a copy that can stay in registers, and compiled once for each
// direction. That halves the cost of a hot serialiser. Use it in a function marked STREAM_HOT.
#define STREAM_HOT __attribute__((flatten))
#define stream_specialise(stream, function, ...)                                                   \
    do {                                                                                           \
        BitStream copy = *(stream);                                                                \
        if (copy.reading) {                                                                        \
            copy.reading = true;                                                                   \
            function(&copy, __VA_ARGS__);                                                          \
        } else {                                                                                   \
            copy.reading = false;                                                                  \
            function(&copy, __VA_ARGS__);                                                          \
        }                                                                                          \
        *(stream) = copy;                                                                          \
    } while (0)

// For the inline functions below: the slow ways, near the end of the buffer and for huge values.
uint64_t stream_load_tail(const uint8_t *bytes, size_t capacity, size_t at);
void stream_store_tail(uint8_t *bytes, size_t capacity, size_t at, uint64_t word);
uint32_t stream_long_varuint(BitStream *stream, uint32_t value, uint32_t low_bits);

static inline uint64_t stream_little_endian(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

// At least the next 57 bits, with zeros past the end.
static inline uint64_t stream_peek(const BitStream *stream) {
    const size_t at = stream->position / 8;
    uint64_t word = 0;
    if (__builtin_expect(at + sizeof word > stream->capacity, 0)) {
        return stream_load_tail(stream->in, stream->capacity, at) >> stream->position % 8;
    }
    memcpy(&word, stream->in + at, sizeof word);
    return stream_little_endian(word) >> stream->position % 8;
}

// Writes up to 56 bits, which must be all that `bits` holds.
static inline void stream_put(BitStream *stream, uint64_t bits, uint32_t count) {
    const size_t at = stream->position / 8;
    const uint32_t used = (uint32_t)(stream->position % 8);
    const uint64_t word = stream->partial | bits << used;
    stream->partial = word >> ((used + count) & ~7U);
    stream->position += count;
    if (__builtin_expect(at + sizeof word > stream->capacity, 0)) {
        stream_store_tail(stream->out, stream->capacity, at, word);
        stream_require(stream, stream->position <= 8 * stream->capacity);
    } else {
        const uint64_t stored = stream_little_endian(word);
        memcpy(stream->out + at, &stored, sizeof stored);
    }
}

// The low `count` bits, up to 32.
static inline uint32_t stream_bits(BitStream *stream, uint32_t value, uint32_t count) {
    const uint64_t mask = (UINT64_C(1) << count) - 1;
    if (!stream->reading) {
        stream_put(stream, value & mask, count);
        return (uint32_t)(value & mask);
    }
    const uint64_t bits = stream_peek(stream) & mask;
    stream->position += count;
    stream_require(stream, stream->position <= 8 * stream->capacity);
    return stream->failed ? 0 : (uint32_t)bits;
}

static inline bool stream_bool(BitStream *stream, bool value) {
    return stream_bits(stream, value, 1) != 0;
}

// From 0 to `max`, in the fewest bits.
static inline uint32_t stream_uint(BitStream *stream, uint32_t value, uint32_t max) {
    const uint32_t carried = stream_bits(stream, value, bit_length(max));
    stream_require(stream, (stream->reading ? carried : value) <= max);
    return carried <= max ? carried : 0;
}

// Any value, in `low_bits` + 1 bits if it fits in `low_bits`, and two more for each doubling: an
// exponential Golomb code.
static inline uint32_t stream_varuint(BitStream *stream, uint32_t value, uint32_t low_bits) {
    const uint64_t bias = UINT64_C(1) << low_bits;
    const uint64_t ahead = stream->reading ? stream_peek(stream) : 0;
    const uint32_t zeros = stream->reading
                               ? (uint32_t)__builtin_ctzll(ahead | UINT64_C(1) << 32)
                               : 63 - (uint32_t)__builtin_clzll(value + bias) - low_bits;
    const uint32_t width = zeros + low_bits;
    if (__builtin_expect(width > 24, 0)) {
        BitStream copy = *stream;
        value = stream_long_varuint(&copy, value, low_bits);
        stream->position = copy.position;
        stream->partial = copy.partial;
        stream->failed = copy.failed;
        return value;
    }
    const uint64_t top = UINT64_C(1) << width;
    if (!stream->reading) {
        stream_put(stream, (2 * (value + bias - top) + 1) << zeros, zeros + 1 + width);
        return value;
    }
    stream->position += zeros + 1 + width;
    stream_require(stream, stream->position <= 8 * stream->capacity);
    return stream->failed ? 0 : (uint32_t)((ahead >> (zeros + 1) & (top - 1)) + top - bias);
}

// A value that is expected near `guess`. The difference wraps, so every value can be carried.
static inline int32_t stream_near(BitStream *stream, int32_t value, int32_t guess,
                                  uint32_t low_bits) {
    const uint32_t gap = (uint32_t)value - (uint32_t)guess;
    const uint32_t folded = stream_varuint(stream, gap << 1 ^ (0 - (gap >> 31)), low_bits);
    return (int32_t)((uint32_t)guess + (folded >> 1 ^ (0 - (folded & 1))));
}

// The same for an angle of `bits` bits, which differs from the guess the short way round.
static inline uint32_t stream_near_angle(BitStream *stream, uint32_t value, uint32_t guess,
                                         uint32_t bits, uint32_t low_bits) {
    const uint32_t mask = (1U << bits) - 1;
    const uint32_t half = mask / 2 + 1;
    const int32_t gap = (int32_t)((value - guess + half) & mask) - (int32_t)half;
    return (guess + (uint32_t)stream_near(stream, gap, 0, low_bits)) & mask;
}

void stream_bytes(BitStream *stream, void *bytes, size_t size);
// NUL-terminated, in a buffer of `capacity`. What is read is not yet clean.
void stream_text(BitStream *stream, char *text, size_t capacity);
