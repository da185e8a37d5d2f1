#include "base/memory.h"
#include "base/rng.h"
#include "base/text.h"
#include "tests/support/test.h"

enum { ROOM_BYTES = 128 };

#define ACUTE "\xCC\x81"
#define JOINER "\xE2\x80\x8D"
// Each with the character that ends it, so that it cannot turn this source around.
#define OVERRIDDEN(text) "\xE2\x80\xAE" text "\xE2\x80\xAC"
#define ISOLATED(text) "\xE2\x81\xA7" text "\xE2\x81\xA9"

static void assert_cleaned(const char *text, size_t capacity, size_t characters,
                           const char *expected) {
    char clean[ROOM_BYTES];
    text_clean(clean, capacity, text, characters);
    assert_string_equal(clean, expected);
}

static void assert_becomes(const char *text, const char *expected) {
    assert_cleaned(text, ROOM_BYTES, ROOM_BYTES, expected);
}

TEST(real_names_in_any_script_are_kept) {
    static const char *const names[] = {"Zoë O'Neil",     "Việt", "Дима", "李小龍",   "مهدی",
                                        "दीपिका",         "น้ำ",   "한별", "👩\u200D🚀", "e\u0301",
                                        "%s%n <b>&\"';--"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_becomes(names[i], names[i]);
    }
}

TEST(controls_overrides_and_invalid_bytes_are_dropped) {
    assert_becomes("a\x1B[2J\a\b\x7F\xC2\x9Bz", "a[2Jz");
    assert_becomes("  one\r\ntwo\t\xE2\x80\xA8three\xC2\xA0 ", "one two three");
    assert_becomes("x" OVERRIDDEN("y") ISOLATED("z") "\xE2\x80\x8F", "xyz");
    // A stray byte, an overlong slash, a surrogate, a number beyond Unicode, and half a character.
    assert_becomes("u\xFFv\xC0\xAFw\xED\xA0\x80x\xF4\x90\x80\x80y\xE2\x82", "uvwxy");
    assert_becomes("e" ACUTE ACUTE ACUTE ACUTE ACUTE "!", "e" ACUTE ACUTE ACUTE "!");
}

TEST(text_that_looks_blank_is_empty) {
    static const char *const blanks[] = {
        " \t",
        "\u00A0",
        "\u00AD",
        "\u034F",
        "\u115F\u1160",
        "\u17B4",
        "\u180E",
        "\u200B",
        "\u2060",
        "\u2800",
        "\u3000",
        "\u3164",
        "\uFE0F",
        "\uFEFF",
        "\uFFA0",
        "\uFFFC",
        JOINER,
        ACUTE,
        "\uE000",
        "\U0001D159",
        "\u303F",
        "\U00013441\U00013442",
        "\U000E0020",
        "\U00016FE4",
        "\u3164 \u200D\u0301",
    };
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        assert_becomes(blanks[i], "");
    }
}

TEST(cutting_splits_no_character_and_leaves_no_space) {
    assert_cleaned("李小龍", ROOM_BYTES, 2, "李小");
    assert_cleaned("李小龍", 9, 20, "李小");
    assert_cleaned("ab cd", ROOM_BYTES, 3, "ab");
    assert_cleaned("a", 1, 20, "");
    char copy[6];
    assert_false(text_copy(copy, sizeof copy, "李小"));
    assert_string_equal(copy, "李");
    assert_true(text_copy(copy, sizeof copy, "12345"));
}

TEST(masking_shows_where_something_was) {
    char text[] = "é \x1B[0m\r\n\t" OVERRIDDEN("x") "\xFF";
    text_mask_controls(text);
    assert_string_equal(text, "é ?[0m??????x????");
}

TEST(clean_text_is_left_alone_by_cleaning_and_masking) {
    static const char *const pieces[] = {"a",    " ",    "\n",   "李",   ACUTE,    JOINER,
                                         "\xE2", "\x80", "\xAE", "\x1B", "\u3164", "\u2800"};
    Rng rng = {1};
    for (int round = 0; round < 20000; round++) {
        char text[ROOM_BYTES];
        char *end = text;
        for (int i = 0; i < 12; i++) {
            end = stpcpy(end, pieces[rng_below(&rng, COUNT_OF(pieces))]);
        }
        char clean[ROOM_BYTES];
        const size_t capacity = 1 + rng_below(&rng, 24);
        text_clean(clean, capacity, text, 8);
        assert_true(strlen(clean) < capacity);
        assert_cleaned(clean, capacity, 8, clean);
        text_mask_controls(clean);
        assert_null(strchr(clean, '?'));
    }
}

TEST(accents_do_not_count_toward_the_limit) {
    char out[32];
    text_clean(out, sizeof out, "e" ACUTE "q" ACUTE "z", 2);
    assert_string_equal(out, "e" ACUTE "q" ACUTE);
    text_compose(out, sizeof out);
    assert_string_equal(out, "\u00E9q" ACUTE);
}

TEST(matching_ignores_the_case_of_ascii_letters_only) {
    assert_true(text_matches("Forever", "fOREVER"));
    assert_false(text_matches("for", "forever"));
    assert_false(text_matches("forever", "for"));
    assert_false(text_matches("[", "{"));
    assert_false(text_matches("\u00C9", "\u00E9"));
    assert_true(text_starts_match("RANDOM:5", "random", 6));
    assert_false(text_starts_match("ran", "random", 6));
    assert_true(text_contains("Red SPAWN", "spawn"));
    assert_false(text_contains("spaw", "spawn"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_names_in_any_script_are_kept),
        cmocka_unit_test(controls_overrides_and_invalid_bytes_are_dropped),
        cmocka_unit_test(text_that_looks_blank_is_empty),
        cmocka_unit_test(cutting_splits_no_character_and_leaves_no_space),
        cmocka_unit_test(masking_shows_where_something_was),
        cmocka_unit_test(clean_text_is_left_alone_by_cleaning_and_masking),
        cmocka_unit_test(accents_do_not_count_toward_the_limit),
        cmocka_unit_test(matching_ignores_the_case_of_ascii_letters_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
