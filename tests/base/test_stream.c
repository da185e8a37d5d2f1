#include "base/rng.h"
#include "base/stream.h"
#include "tests/support/test.h"

enum { VALUES = 40, ROOM_BYTES = 1024, ROUNDS = 3000 };

typedef enum { CODE_BITS, CODE_UINT, CODE_VARUINT, CODE_NEAR, CODE_ANGLE, CODE_COUNT } Code;

typedef struct {
    Code code;
    uint32_t value, other, bits;
} Field;

// Of every magnitude, and often at either end of the range.
static uint32_t any_value(Rng *rng) {
    const uint32_t shift = rng_below(rng, 33);
    const uint32_t value = (uint32_t)(rng_next(rng) >> 32 >> shift);
    return rng_chance(rng, 0.2F) ? ~value : value;
}

static Field any_field(Rng *rng) {
    Field field = {(Code)rng_below(rng, CODE_COUNT)};
    field.value = any_value(rng);
    field.other = any_value(rng);
    field.bits = rng_below(rng, field.code == CODE_BITS ? 33 : 17);
    if (field.code == CODE_BITS || field.code == CODE_ANGLE) {
        field.value &= (uint32_t)((UINT64_C(1) << field.bits) - 1);
    } else if (field.code == CODE_UINT && field.value > field.other) {
        field.value = field.other;
    }
    return field;
}

static uint32_t carry(BitStream *stream, Field field) {
    const uint32_t value = stream->reading ? 0 : field.value;
    switch (field.code) {
    case CODE_BITS:
        return stream_bits(stream, value, field.bits);
    case CODE_UINT:
        return stream_uint(stream, value, field.other);
    case CODE_VARUINT:
        return stream_varuint(stream, value, field.bits);
    case CODE_NEAR:
        return (uint32_t)stream_near(stream, (int32_t)value, (int32_t)field.other, field.bits);
    default:
        return stream_near_angle(stream, value, field.other, field.bits, 3);
    }
}

static size_t carry_all(BitStream stream, const Field *fields) {
    for (size_t i = 0; i < VALUES; i++) {
        const uint32_t carried = carry(&stream, fields[i]);
        assert_true(stream.failed || carried == fields[i].value);
    }
    return stream_finish(&stream);
}

TEST(any_mix_of_values_reads_back_but_only_from_exactly_its_bytes) {
    Rng rng = {1};
    for (int round = 0; round < ROUNDS; round++) {
        Field fields[VALUES];
        for (size_t i = 0; i < VALUES; i++) {
            fields[i] = any_field(&rng);
        }
        uint8_t bytes[ROOM_BYTES] = {0};
        const size_t size = carry_all(stream_writer(bytes, sizeof bytes), fields);
        assert_true(size > 0);
        assert_int_equal(carry_all(stream_reader(bytes, size), fields), size);
        assert_int_equal(carry_all(stream_reader(bytes, size - 1), fields), 0);
        assert_int_equal(carry_all(stream_reader(bytes, size + 1), fields), 0);

        bytes[size - 1] = 0xAA;
        assert_int_equal(carry_all(stream_writer(bytes, size - 1), fields), 0);
        assert_int_equal(bytes[size - 1], 0xAA);
    }
}

TEST(bits_fill_each_byte_from_its_low_end) {
    uint8_t bytes[3];
    BitStream stream = stream_writer(bytes, sizeof bytes);
    stream_bool(&stream, true);
    stream_uint(&stream, 5, 7);
    stream_bits(&stream, 0xABCD, 16);
    assert_int_equal(stream_finish(&stream), 3);
    assert_memory_equal(bytes, "\xDB\xBC\x0A", 3);
}

TEST(a_value_out_of_range_fails_both_ways_and_the_failure_sticks) {
    uint8_t bytes[2] = {0xFF, 0xFF};
    BitStream reader = stream_reader(bytes, sizeof bytes);
    assert_int_equal(stream_uint(&reader, 0, 6), 0);
    assert_int_equal(stream_bits(&reader, 0, 13), 0);
    assert_int_equal(stream_finish(&reader), 0);

    BitStream writer = stream_writer(bytes, sizeof bytes);
    stream_uint(&writer, 8, 6);
    assert_int_equal(stream_finish(&writer), 0);
}

TEST(a_number_beyond_32_bits_is_refused) {
    const uint8_t too_long[12] = {0, 0, 0, 0, 0, 1};
    const uint8_t too_large[9] = {0, 0, 0, 0, 0x03};
    BitStream stream = stream_reader(too_long, sizeof too_long);
    assert_int_equal(stream_varuint(&stream, 0, 0), 0);
    assert_true(stream.failed);
    stream = stream_reader(too_large, sizeof too_large);
    assert_int_equal(stream_varuint(&stream, 0, 0), 0);
    assert_true(stream.failed);
}

TEST(text_longer_than_its_buffer_is_refused) {
    uint8_t bytes[16];
    char text[8] = "1234567";
    BitStream stream = stream_writer(bytes, sizeof bytes);
    stream_text(&stream, text, sizeof text);
    const size_t size = stream_finish(&stream);

    char read[8] = "";
    stream = stream_reader(bytes, size);
    stream_text(&stream, read, 7);
    assert_true(stream.failed);
    assert_string_equal(read, "");
    stream = stream_reader(bytes, size);
    stream_text(&stream, read, 8);
    assert_string_equal(read, text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_mix_of_values_reads_back_but_only_from_exactly_its_bytes),
        cmocka_unit_test(bits_fill_each_byte_from_its_low_end),
        cmocka_unit_test(a_value_out_of_range_fails_both_ways_and_the_failure_sticks),
        cmocka_unit_test(a_number_beyond_32_bits_is_refused),
        cmocka_unit_test(text_longer_than_its_buffer_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
