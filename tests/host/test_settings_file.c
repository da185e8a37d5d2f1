#include <stdio.h>

#include "base/memory.h"
#include "base/rng.h"
#include "base/settings_file.h"
#include "tests/support/test.h"

typedef struct {
    char text[8192]; // "section/key=value|" for each setting, or the error
} Parsed;

static bool collect(void *context, const Setting *setting, Error *error) {
    Parsed *parsed = context;
    const size_t used = strlen(parsed->text);
    snprintf(parsed->text + used, sizeof parsed->text - used, "%s/%s=%s|", setting->section,
             setting->key, setting->value);
    return strcmp(setting->key, "refuse") != 0 || error_set(error, "refused");
}

static Parsed parse_bytes(const void *bytes, size_t size) {
    Parsed parsed = {0};
    Error error;
    if (!settings_parse("f.ini", bytes, size, collect, &parsed, &error)) {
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layout_makes_no_difference),
        cmocka_unit_test(encodings_make_no_difference),
        cmocka_unit_test(a_password_keeps_its_comment_marks),
        cmocka_unit_test(text_that_only_looks_like_syntax_is_kept),
        cmocka_unit_test(errors_name_the_file_line_and_cause),
        cmocka_unit_test(lines_may_be_as_long_as_the_file_limit),
        cmocka_unit_test(any_written_value_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
