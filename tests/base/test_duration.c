#include "base/duration.h"
#include "base/memory.h"
#include "base/options.h"
#include "sim/content/rules.h"
#include "sim/content/tick.h"
#include "tests/support/test.h"

TEST(a_duration_is_read_with_or_without_a_unit) {
    static const struct {
        const char *text;
        double unit_s, count;
    } cases[] = {
        {"90", 1, 90},     {"90s", 1, 90},       {"5m", 1, 300},       {"1m30s", 1, 90},
        {"1.1h", 1, 3960}, {"250ms", 1, 0.25},   {"5 Min", 1, 300},    {"1h 30m", 1, 5400},
        {"2w", 86400, 14}, {"1e2", 1, 100},      {"90", 60, 90},       {"90s", 60, 1.5},
        {"60", 0.001, 60}, {".35s", 0.001, 350}, {"2 hours", 60, 120}, {"0s", 1, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double count = -1;
        assert_true(duration_parse(cases[i].text, cases[i].unit_s, &count));
        assert_true(count == cases[i].count);
    }
}

TEST(what_is_unclear_is_refused) {
    static const char *const cases[] = {"",
                                        " ",
                                        "s",
                                        "1m30",
                                        "5m5m",
                                        "30s1m",
                                        "-5s",
                                        "1,5s",
                                        "1:30",
                                        "1.2.3s",
                                        "1month",
                                        "inf",
                                        "nan",
                                        "infs",
                                        "1e9s",
                                        "5m!",
                                        "5millisecondsandmore"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double count = 0;
        assert_false(duration_parse(cases[i], 1, &count));
    }
}

TEST(a_rule_keeps_its_own_unit_and_range) {
    RuleChoices choices = {0};
    Error error;
    assert_true(rules_choose(&choices, "time-limit", "5m", &error));
    assert_true(rules_choose(&choices, "max-rewind", "0.2s", &error));
    assert_true(rules_choose(&choices, "gun-reload", "1s", &error));
    assert_true(rules_choose(&choices, "coyote", "100ms", &error));
    assert_false(rules_choose(&choices, "plane-speed", "5m", &error));
    assert_false(rules_choose(&choices, "coyote", "20ms", &error));
    assert_false(rules_choose(&choices, "max-rewind", "1s", &error));
    assert_contains(error.message, "from 0 to 500, not '1s'; it is in milliseconds");
    const Rules rules = rules_resolve(&choices);
    assert_true(rules.time_limit_s == 300 && rules.max_rewind_ms == 200);
    assert_int_equal(rules.gun_reload_ticks, TICKS_PER_S);
    assert_int_equal(rules.coyote_ticks, TICKS_PER_S / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_duration_is_read_with_or_without_a_unit),
        cmocka_unit_test(what_is_unclear_is_refused),
        cmocka_unit_test(a_rule_keeps_its_own_unit_and_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
