#include "base/stream.h"

#include <string.h>

static void store(BitStream *stream, size_t bytes) {
    stream_require(stream, stream->position + bytes <= stream->capacity);
    if (!stream->failed) {
        uint8_t *out = stream->out + stream->position;
        const uint64_t pending = stream->pending;
        for (size_t i = 0; i < bytes; i++) {
            out[i] = (uint8_t)(pending >> 8 * i);
        }
        stream->position += bytes;
    }
}

void stream_spill(BitStream *stream) {
    store(stream, 4);
    stream->pending >>= 32;
    stream->pending_bits -= 32;
}

size_t stream_finish(BitStream *stream) {
    if (stream->reading) {
        stream_require(stream, stream->position == stream->capacity && stream->pending_bits < 8);
    } else {
        store(stream, (stream->pending_bits + 7) / 8);
    }
    return stream->failed ? 0 : stream->position;
}

static void fetch(BitStream *stream) {
    for (; stream->pending_bits <= 56 && stream->position < stream->capacity;
         stream->pending_bits += 8) {
        stream->pending |= (uint64_t)stream->in[stream->position++] << stream->pending_bits;
    }
}

uint32_t stream_read_bits(BitStream *stream, uint32_t count) {
    if (stream->pending_bits < count) {
        fetch(stream);
        stream_require(stream, stream->pending_bits >= count);
    }
    if (stream->failed) {
        return 0;
    }
    const uint64_t value = stream->pending & ((UINT64_C(1) << count) - 1);
    stream->pending >>= count;
    stream->pending_bits -= count;
    return (uint32_t)value;
}

uint32_t stream_long_varuint(BitStream *stream, uint32_t value, uint32_t low_bits) {
    const uint64_t bias = UINT64_C(1) << low_bits;
    uint32_t zeros = 63 - (uint32_t)__builtin_clzll(value + bias) - low_bits;
    if (stream->reading) {
        if (stream->pending_bits <= 32) {
            fetch(stream);
        }
        zeros = (uint32_t)__builtin_ctzll(stream->pending | UINT64_C(1) << (32 - low_bits));
    }
    stream_bits(stream, 0, zeros);
    stream_require(stream, stream_bool(stream, true));
    const uint32_t width = zeros + low_bits;
    const uint64_t rest = stream_bits(stream, (uint32_t)(value + bias), width);
    const uint64_t carried = (rest | UINT64_C(1) << width) - bias;
    stream_require(stream, carried <= UINT32_MAX);
    return stream->failed && stream->reading ? 0 : (uint32_t)carried;
}

void stream_bytes(BitStream *stream, void *bytes, size_t size) {
    uint8_t *each = bytes;
    for (size_t i = 0; i < size; i++) {
        each[i] = (uint8_t)stream_bits(stream, each[i], 8);
    }
}

void stream_text(BitStream *stream, char *text, size_t capacity) {
    const size_t written = stream->reading ? 0 : strnlen(text, capacity - 1);
    const size_t length = stream_uint(stream, (uint32_t)written, (uint32_t)capacity - 1);
    stream_bytes(stream, text, length);
    text[length] = '\0';
}
