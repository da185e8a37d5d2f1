#include "base/memory.h"
#include "base/rng.h"
#include "tests/base/sample_options.h"
#include "tests/support/test.h"

static const OptionSpec *spec_of(const char *name) {
    const OptionSpec *spec = options_find(sample_options(), name);
    require(spec != NULL);
    return spec;
}

static void assert_value(const Sample *sample, const char *name, const char *expected) {
    char text[64];
    option_format(spec_of(name), sample, text, sizeof text);
    assert_string_equal(text, expected);
}

TEST(values_are_read_as_people_write_them) {
    static const char *const cases[][3] = {
        {"loud", "ON", "yes"},           {"loud", "0", "no"},
        {"MAX_players", "-1", "-1"},     {"max-players", "060", "60"},
        {"speed", "1e2", "100"},         {"speed", ".1", "0.1"},
        {"speed", "1000.3", "1000.3"},   {"colour", "Sky_Blue", "sky-blue"},
        {"title", "1234567", "1234567"}, {"max-players", "12.0", "12"},
        {"max-players", "0.000", "0"},   {"speed", "1.125", "1.125"},
    };
    Sample sample = sample_defaults();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_true(option_parse(spec_of(cases[i][0]), &sample, cases[i][1], &error));
        assert_value(&sample, cases[i][0], cases[i][2]);
    }
}

TEST(a_refusal_says_what_is_allowed_and_changes_nothing) {
    static const char *const cases[][4] = {
        {"loud", "maybe", "no", "loud must be yes or no, not 'maybe'"},
        {"max-players", "61", "8", "max-players must be a whole number from -1 to 60, not '61'"},
        {"max-players", "1.5", "8", "a whole number"},
        {"max-players", "4294967297", "8", "a whole number"},
        {"max-players", "1.000", "8", "max-players is '1.000', which is ambiguous"},
        {"max-players", "-1.000", "8", "ambiguous"},
        {"max-players", "1.000.000", "8", "ambiguous"},
        {"max-players", "", "8", "not ''"},
        {"speed", "nan", "2.5", "speed must be a number from 0.1 to 1000.3"},
        {"speed", "inf", "2.5", "a number"},
        {"speed", "1,5", "2.5", "a number"},
        {"colour", "re", "green", "colour must be red, sky-blue or green"},
        {"title", "12345678", "none", "the limit is 7 bytes"},
        {"word", "", "", "a word needs letters"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sample sample = sample_defaults();
        Error error;
        assert_false(option_parse(spec_of(cases[i][0]), &sample, cases[i][1], &error));
        assert_value(&sample, cases[i][0], cases[i][2]);
        assert_contains(error.message, cases[i][3]);
    }
}

TEST(any_float_prints_as_text_that_parses_back_to_it) {
    Rng rng = {1};
    for (int i = 0; i < 10000; i++) {
        const Sample sample = {.speed = rng_float(&rng, 0.1F, i % 2 == 0 ? 1 : 1000)};
        Sample copy = {0};
        char text[64];
        Error error;
        option_format(spec_of("speed"), &sample, text, sizeof text);
        assert_true(option_parse(spec_of("speed"), &copy, text, &error));
        assert_true(copy.speed == sample.speed);
    }
}

TEST(a_mistyped_name_leads_to_the_one_that_was_meant) {
    assert_null(options_find(sample_options(), "max"));
    assert_null(options_find(sample_options(), "speeds"));
    assert_string_equal(options_nearest(sample_options(), "color"), "colour");
    assert_string_equal(options_nearest(sample_options(), "players"), "max-players");
    char endless[500] = "";
    memset(endless, 'e', sizeof endless - 1);
    assert_string_equal(options_nearest(sample_options(), endless), "speed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_read_as_people_write_them),
        cmocka_unit_test(a_refusal_says_what_is_allowed_and_changes_nothing),
        cmocka_unit_test(any_float_prints_as_text_that_parses_back_to_it),
        cmocka_unit_test(a_mistyped_name_leads_to_the_one_that_was_meant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
