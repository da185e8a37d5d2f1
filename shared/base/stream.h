// stream.h: bit packing, with one function for both directions.
//
// Each call takes the value to write and returns the value carried: `x = stream_bits(s, x, 5)`
// writes x or reads it. Failure is sticky: after it, writes do nothing and reads give 0, so a whole
// message needs one check at its end.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *in; // NULL when writing
    uint8_t *out;
    size_t capacity, position; // in bytes
    uint64_t pending;          // bits not yet stored, or fetched and not yet used
    uint32_t pending_bits;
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

// For the inline functions below.
void stream_spill(BitStream *stream);
uint32_t stream_read_bits(BitStream *stream, uint32_t count);
uint32_t stream_long_varuint(BitStream *stream, uint32_t value, uint32_t low_bits);

// The low `count` bits, up to 32.
static inline uint32_t stream_bits(BitStream *stream, uint32_t value, uint32_t count) {
    if (stream->reading) {
        return stream_read_bits(stream, count);
    }
    const uint64_t low = value & ((UINT64_C(1) << count) - 1);
    stream->pending |= low << stream->pending_bits;
    stream->pending_bits += count;
    if (stream->pending_bits >= 32) {
        stream_spill(stream);
    }
    return (uint32_t)low;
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
    if (stream->reading || value >= 1U << 14 || low_bits > 14) {
        return stream_long_varuint(stream, value, low_bits);
    }
    const uint32_t biased = value + (1U << low_bits);
    const uint32_t width = bit_length(biased >> 1);
    const uint32_t zeros = width - low_bits;
    stream_bits(stream, ((biased ^ 1U << width) << 1 | 1) << zeros, zeros + 1 + width);
    return value;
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
