#include "platform/clock.h"
#include "server/host/pacer.h"
#include "tests/support/test.h"

// Runs the loop on a virtual clock, and returns how many ticks began before `until_us`.
static int run(Pacer *pacer, TickStats *stats, int64_t *now_us, int64_t until_us, int64_t cost_us) {
    int ticks = 0;
    for (;; ticks++) {
        *now_us = *now_us > pacer_due_us(pacer) ? *now_us : pacer_due_us(pacer);
        if (*now_us >= until_us) {
            return ticks;
        }
        pacer_begin_tick(pacer, *now_us, stats);
        *now_us += cost_us;
    }
}

TEST(an_hour_has_exactly_its_ticks) {
    Pacer pacer = {0};
    TickStats stats = {0};
    int64_t now_us = 0;
    assert_int_equal(run(&pacer, &stats, &now_us, INT64_C(3600) * US_PER_S, 1000), 3600 * 60);
    assert_int_equal(stats.late_ticks, 0);
}

TEST(a_short_delay_is_caught_up_and_a_long_one_given_up) {
    Pacer pacer = {0};
    TickStats stats = {0};
    int64_t now_us = 60 * US_PER_MS;
    assert_int_equal(run(&pacer, &stats, &now_us, US_PER_S, 1), 60);
    assert_int_equal(stats.late_ticks, 3);
    now_us += 3 * US_PER_S;
    assert_int_equal(run(&pacer, &stats, &now_us, 5 * US_PER_S, 1), 60);
    assert_int_equal(stats.skipped_ticks, 180);
}

TEST(after_an_overload_only_a_few_ticks_are_owed) {
    Pacer pacer = {0};
    TickStats stats = {0};
    int64_t now_us = 0;
    assert_int_equal(run(&pacer, &stats, &now_us, 60 * US_PER_S, 25 * US_PER_MS), 60 * 40);
    assert_between(run(&pacer, &stats, &now_us, 61 * US_PER_S, 1), 60,
                   61 + PACER_MAX_CATCH_UP_TICKS);
}

TEST(sleep_leaves_no_debt_and_brings_no_tick_early) {
    Pacer pacer = {0};
    TickStats stats = {0};
    pacer_resume(&pacer, 100 * US_PER_S);
    assert_int_equal(pacer_begin_tick(&pacer, 100 * US_PER_S, &stats), 0);
    assert_int_equal(stats.late_ticks, 0);
    pacer_resume(&pacer, 100 * US_PER_S + 1);
    assert_int_equal(pacer_due_us(&pacer), 100 * US_PER_S + 16666);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_has_exactly_its_ticks),
        cmocka_unit_test(a_short_delay_is_caught_up_and_a_long_one_given_up),
        cmocka_unit_test(after_an_overload_only_a_few_ticks_are_owed),
        cmocka_unit_test(sleep_leaves_no_debt_and_brings_no_tick_early),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
