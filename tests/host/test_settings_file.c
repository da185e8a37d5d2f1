#include <stdio.h>

#include "base/memory.h"
#include "base/rng.h"
#include "settings/settings_file.h"
#include "tests/support/test.h"

typedef struct {
    char text[8192]; // "section/key=value|" for each setting, or the error
    SettingsWarnings warnings;
} Parsed;

static bool collect(void *context, const Setting *setting, Error *error) {
    Parsed *parsed = context;
    setting_warn_if_cut(setting);
    const size_t used = strlen(parsed->text);
    snprintf(parsed->text + used, sizeof parsed->text - used, "%s/%s=%s|", setting->section,
             setting->key, setting->value);
    return strcmp(setting->key, "refuse") != 0 || error_set(error, "refused");
}

static Parsed parse_bytes(const void *bytes, size_t size) {
    Parsed parsed = {0};
    Error error;
    if (!settings_parse("f.ini", bytes, size, collect, &parsed, &parsed.warnings, &error)) {
        snprintf(parsed.text, sizeof parsed.text, "%s", error.message);
    }
    return parsed;
}

static void expect(const char *file, const char *wanted) {
    const Parsed parsed = parse_bytes(file, strlen(file));
    assert_string_equal(parsed.text, wanted);
}

TEST(layout_makes_no_difference) {
    static const char *const files[] = {
        "a=1\n[rules]\nb=two words\n",
        "\uFEFFa = 1\r\n[Rules]\r\nb = two words",
        "a = 1\r[RULES]\rb = two words\r\x1A",
        "  # note\n\t a\t=\t1  ; note\n\n  [ rules ] # note\n    b = two words #note\n",
        "a: \"1\" ; note\n// note\n[rules]\nb\xC2\xA0= 'two words'# note\n",
        "a = “1”\n[rules]\nb = ‘two words’\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect(files[i], "/a=1|rules/b=two words|");
    }
}

TEST(encodings_make_no_difference) {
    static const uint16_t units[] = {0xFEFF, 'a', '=', 0xE9, 0xD83D, 0xDE00, '\r', '\n'};
    for (size_t big = 0; big < 2; big++) {
        uint8_t bytes[2 * COUNT_OF(units)];
        for (size_t i = 0; i < COUNT_OF(units); i++) {
            bytes[2 * i + big] = (uint8_t)units[i];
            bytes[2 * i + 1 - big] = (uint8_t)(units[i] >> 8);
        }
        for (size_t skipped = 0; skipped <= 2; skipped += 2) {
            const Parsed parsed = parse_bytes(bytes + skipped, sizeof bytes - skipped);
            assert_string_equal(parsed.text, "/a=é😀|");
            assert_contains(parsed.warnings.items[0].message, big ? "UTF-16BE" : "UTF-16LE");
        }
    }
    expect("a = caf\xE9 \x80", "/a=café €|");
}

TEST(a_password_keeps_its_comment_marks) {
    expect("password = a#b;c", "/password=a#b;c|");
    expect("Password = #a ;b #c", "/Password=#a ;b #c|");
    expect("password = a#b  # for friends", "/password=a#b|");
    expect("password = \" a # b ; \" ; note", "/password= a # b ; |");
}

TEST(text_that_only_looks_like_syntax_is_kept) {
    expect("name = Arena #1", "/name=Arena #1|");
    expect("name = 'Tis the season", "/name='Tis the season|");
    expect("name = \"Fly\", he said", "/name=\"Fly\", he said|");
    expect("name = \"say \\\"hi\\\" twice\"", "/name=say \"hi\" twice|");
    expect("map = \"C:\\maps\\\"", "/map=C:\\maps\\|");
    expect("http = 127.0.0.1:80\nmotd = ; none", "/http=127.0.0.1:80|/motd=|");
}

TEST(errors_name_the_file_line_and_cause) {
    expect("a=1\r\n\r\nrefuse=1", "f.ini:3: refused");
    expect("\npassword hunter2",
           "f.ini:2: expected NAME = VALUE on the line that starts with 'password'");
    expect("a = \"open", "f.ini:1: the value of a has no closing quote");
    expect("[rules\n", "f.ini:1: a section heading is a name in [brackets], alone on its line");
    const Parsed binary = parse_bytes("a=1\nb=\0", 7);
    assert_string_equal(binary.text, "f.ini:2: this is not text; save the file as UTF-8");
}

TEST(lines_may_be_as_long_as_the_file_limit) {
    char *file = memory_alloc(SETTINGS_MAX_BYTES + 1, 1);
    memset(file, '#', SETTINGS_MAX_BYTES + 1);
    snprintf(file + SETTINGS_MAX_BYTES - 4, 5, "\na=1");
    expect(file, "/a=1|");
    const Parsed too_large = parse_bytes(file, SETTINGS_MAX_BYTES + 1);
    assert_contains(too_large.text, "the limit is 1024 KiB");
    free(file);
}

TEST(any_written_value_reads_back) {
    static const char *const pieces[] = {"a", " ", "#", ";", "\"", "'", "\\", "=", "“", "”", "\t"};
    Rng rng = {1};
    for (int round = 0; round < 20000; round++) {
        char value[32] = "";
        for (uint32_t length = rng_below(&rng, 8); length > 0; length--) {
            const size_t used = strlen(value);
            snprintf(value + used, sizeof value - used, "%s",
                     pieces[rng_below(&rng, COUNT_OF(pieces))]);
        }
        char line[128] = "";
        FILE *file = fmemopen(line, sizeof line, "w");
        require(file != NULL);
        settings_write_line(file, "k", value);
        fclose(file);
        char wanted[64];
        snprintf(wanted, sizeof wanted, "/k=%s|", value);
        expect(line, wanted);
    }
}

static Parsed parse(const char *file) {
    return parse_bytes(file, strlen(file));
}

TEST(a_stray_byte_is_named_with_its_line) {
    const Parsed parsed = parse("password = é\r\n# caf\xE9\r\n");
    assert_string_equal(parsed.text, "/password=Ã©|");
    assert_int_equal(parsed.warnings.count, 1);
    assert_contains(parsed.warnings.items[0].message, "f.ini:2: this is not UTF-8");
    assert_int_equal(parse("\uFEFFpassword = é").warnings.count, 0);
    expect("\uFEFFa = é\n# caf\xE9", "f.ini:2: this is not text; save the file as UTF-8");
}

TEST(windows_1252_is_read_as_the_first_release_read_it) {
    expect("a = \x80\x82\x83\x84\x85\x86\x87\x88\x89\x8A\x8B\x8C\x8E\x91\x92\x93\x94\x95\x96\x97"
           "\x98\x99\x9A\x9B\x9C\x9E\x9F\xA0\xA1\xFF",
           "/a=€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ ¡ÿ|");
    // The five bytes that it leaves undefined are refused alone, and fine as part of UTF-8.
    for (const char *byte = "\x81\x8D\x8F\x90\x9D"; *byte != '\0'; byte++) {
        const char alone[] = {'\n', 'a', '=', *byte, '\0'};
        const char in_utf8[] = {'a', '=', '\xC3', *byte, '\0'};
        const char wanted[] = {'/', 'a', '=', '\xC3', *byte, '|', '\0'};
        expect(alone, "f.ini:2: this is not text; save the file as UTF-8");
        expect(in_utf8, wanted);
    }
}

TEST(broken_utf16_is_refused_at_its_line) {
    const Parsed half_a_unit = parse_bytes("a\0=\0\n\0b", 7);
    const Parsed half_a_pair = parse_bytes("a\0=\0\n\0\x3D\xD8\n\0", 10);
    assert_contains(half_a_unit.text, "f.ini:2: this is not text");
    assert_contains(half_a_pair.text, "f.ini:2: this is not text");
}

TEST(only_a_comment_that_looks_like_text_draws_a_warning) {
    const Parsed cut = parse("\nname = Clan #alpha");
    assert_string_equal(cut.text, "/name=Clan|");
    assert_contains(cut.warnings.items[0].message, "f.ini:2: a comment mark cuts name to 'Clan'");
    assert_int_equal(parse("motd = Have fun ;)").warnings.count, 1);
    assert_int_equal(
        parse("a = x # note\nb = x ## note\nc = \"x #y\" #note\nd = x #1").warnings.count, 0);
}

TEST(warnings_past_the_limit_are_counted) {
    SettingsWarnings warnings = {0};
    for (int i = 0; i < 20; i++) {
        settings_warn(&warnings, "number %d", i);
    }
    assert_string_equal(settings_warning(&warnings, 6), "number 6");
    assert_string_equal(settings_warning(&warnings, 7), "13 more warnings are left out");
    assert_null(settings_warning(&warnings, 8));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layout_makes_no_difference),
        cmocka_unit_test(encodings_make_no_difference),
        cmocka_unit_test(a_password_keeps_its_comment_marks),
        cmocka_unit_test(text_that_only_looks_like_syntax_is_kept),
        cmocka_unit_test(errors_name_the_file_line_and_cause),
        cmocka_unit_test(lines_may_be_as_long_as_the_file_limit),
        cmocka_unit_test(any_written_value_reads_back),
        cmocka_unit_test(a_stray_byte_is_named_with_its_line),
        cmocka_unit_test(windows_1252_is_read_as_the_first_release_read_it),
        cmocka_unit_test(broken_utf16_is_refused_at_its_line),
        cmocka_unit_test(only_a_comment_that_looks_like_text_draws_a_warning),
        cmocka_unit_test(warnings_past_the_limit_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
