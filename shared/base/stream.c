#include "base/stream.h"
#include "base/text.h"

uint64_t stream_load_tail(const uint8_t *bytes, size_t capacity, size_t at) {
    uint64_t word = 0;
    for (size_t i = at; i < capacity; i++) {
        word |= (uint64_t)bytes[i] << 8 * (i - at);
    }
    return word;
}

void stream_store_tail(uint8_t *bytes, size_t capacity, size_t at, uint64_t word) {
    for (size_t i = at; i < capacity; i++, word >>= 8) {
        bytes[i] = (uint8_t)word;
    }
}

size_t stream_finish(BitStream *stream) {
    const size_t size = (stream->position + 7) / 8;
    stream_require(stream, !stream->reading || size == stream->capacity);
    return stream->failed ? 0 : size;
}

uint32_t stream_long_varuint(BitStream *stream, uint32_t value, uint32_t low_bits) {
    const uint64_t bias = UINT64_C(1) << low_bits;
    const uint32_t zeros =
        stream->reading
            ? (uint32_t)__builtin_ctzll(stream_peek(stream) | UINT64_C(1) << (32 - low_bits))
            : 63 - (uint32_t)__builtin_clzll(value + bias) - low_bits;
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
    const size_t written = stream->reading ? 0 : text_length(text, capacity - 1);
    const size_t length = stream_uint(stream, (uint32_t)written, (uint32_t)capacity - 1);
    stream_bytes(stream, text, length);
    text[length] = '\0';
}
