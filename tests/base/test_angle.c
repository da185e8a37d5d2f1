#include <math.h>

#include "base/angle.h"
#include "base/rng.h"
#include "tests/support/test.h"

enum { SAMPLES = 200000 };
static const double promised_error = 1e-6;

TEST(sine_and_cosine_agree_with_libm) {
    Rng rng = {1};
    for (int i = 0; i < SAMPLES; i++) {
        const float rad = rng_float(&rng, -1, 1) * (i % 2 == 0 ? ANGLE_PI : 1000);
        assert_near(angle_direction(rad).x, cos((double)rad), promised_error);
        assert_near(angle_direction(rad).y, sin((double)rad), promised_error);
    }
}

TEST(headings_agree_with_libm_at_any_length) {
    Rng rng = {2};
    for (int i = 0; i < SAMPLES; i++) {
        const float x = rng_float(&rng, -1, 1) * powf(10, (float)(i % 9 - 4));
        const float y = rng_float(&rng, -1, 1) * powf(10, (float)(i % 7 - 3));
        assert_near(angle_of((Vec2){x, y}), atan2((double)y, (double)x), promised_error);
    }
    assert_true(angle_of((Vec2){0, 0}) == 0);
    assert_true(angle_of((Vec2){-1, 0}) == ANGLE_PI);
    assert_true(angle_of((Vec2){0, -1}) == -ANGLE_PI / 2);
}

TEST(wrapping_keeps_the_direction) {
    Rng rng = {3};
    for (int i = 0; i < SAMPLES; i++) {
        const float rad = rng_float(&rng, -20, 20);
        assert_near(angle_wrap(rad), 0, M_PI + 1e-5);
        assert_near(remainder((double)angle_wrap(rad) - (double)rad, 2 * M_PI), 0, 1e-5);
    }
}

TEST(easing_goes_the_short_way_across_the_seam) {
    assert_near(angle_ease(3, -3, 0.25F), 3 + (2 * M_PI - 6) / 4, 1e-5);
    assert_near(angle_ease(-3, 3, 1), 3, 1e-5);
}

TEST(every_packed_angle_survives_unpacking) {
    for (uint32_t bits = 1; bits <= 16; bits++) {
        for (uint32_t packed = 0; packed < 1U << bits; packed++) {
            assert_int_equal(angle_pack(angle_unpack(packed, bits), bits), packed);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_agree_with_libm),
        cmocka_unit_test(headings_agree_with_libm_at_any_length),
        cmocka_unit_test(wrapping_keeps_the_direction),
        cmocka_unit_test(easing_goes_the_short_way_across_the_seam),
        cmocka_unit_test(every_packed_angle_survives_unpacking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
