#include <math.h>

#include <jansson.h>

#include "base/histogram.h"
#include "base/rng.h"
#include "tests/support/test.h"

TEST(a_percentile_is_never_low_and_at_most_a_64th_high) {
    Histogram histogram = {0};
    for (int value = 1; value <= 1000; value++) {
        histogram_add(&histogram, value);
    }
    for (int value = 1; value <= 1000; value++) {
        assert_between(histogram_percentile(&histogram, (value - 0.5) / 1000), value,
                       value * 65.0 / 64);
    }
    assert_true(histogram_percentile(&histogram, 1) == 1000);
}

TEST(small_values_are_exact) {
    Histogram histogram = {0};
    histogram_add(&histogram, 0.127);
    histogram_add(&histogram, 5);
    assert_true(histogram_percentile(&histogram, 0.5) == 0.127);
}

TEST(merging_equals_counting_together) {
    Rng rng = {1};
    Histogram parts[2] = {0};
    Histogram whole = {0};
    for (int i = 0; i < 5000; i++) {
        const double value = exp((double)rng_float(&rng, -8, 12));
        histogram_add(&parts[i % 3 == 0], value);
        histogram_add(&whole, value);
    }
    histogram_merge(&parts[0], &parts[1]);
    assert_memory_equal(parts[0].buckets, whole.buckets, sizeof whole.buckets);
    assert_int_equal(parts[0].count, 5000);
    assert_true(parts[0].max == whole.max);
    assert_near(parts[0].sum, whole.sum, 1e-3);
}

TEST(each_bucket_counts_its_own_top) {
    Histogram histogram = {0};
    for (uint32_t bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
        histogram_add(&histogram, histogram_bucket_top(bucket));
        assert_int_equal(histogram.buckets[bucket], 1);
    }
}

TEST(values_beyond_the_range_go_to_its_ends) {
    Histogram histogram = {0};
    histogram_add(&histogram, -5);
    histogram_add(&histogram, (double)NAN);
    histogram_add(&histogram, (double)INFINITY);
    assert_int_equal(histogram.buckets[0], 2);
    assert_int_equal(histogram.buckets[HISTOGRAM_BUCKETS - 1], 1);
    assert_true(isfinite(histogram.sum));
}

static void assert_summary(const Histogram *histogram, const char *expected) {
    json_t *summary = histogram_summary_json(histogram);
    char *text = json_dumps(summary, JSON_COMPACT);
    assert_string_equal(text, expected);
    free(text);
    json_decref(summary);
}

TEST(a_summary_of_nothing_is_null_and_not_zero) {
    Histogram histogram = {0};
    assert_summary(&histogram, "{\"count\":0,\"p50\":null,\"p95\":null,\"p99\":null,\"max\":null}");
    histogram_add(&histogram, 2.5);
    assert_summary(&histogram, "{\"count\":1,\"p50\":2.5,\"p95\":2.5,\"p99\":2.5,\"max\":2.5}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_percentile_is_never_low_and_at_most_a_64th_high),
        cmocka_unit_test(small_values_are_exact),
        cmocka_unit_test(merging_equals_counting_together),
        cmocka_unit_test(each_bucket_counts_its_own_top),
        cmocka_unit_test(values_beyond_the_range_go_to_its_ends),
        cmocka_unit_test(a_summary_of_nothing_is_null_and_not_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
