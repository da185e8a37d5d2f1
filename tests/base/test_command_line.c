#include <stdio.h>
#include <unistd.h>

#include "base/command_line.h"
#include "tests/base/sample_options.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

enum { MOST_ARGUMENTS = 16, PRINTED_BYTES = 2048 };

typedef struct {
    bool goes_on;
    ExitCode code;
    Sample sample;
    char out[PRINTED_BYTES], err[PRINTED_BYTES];
} Parsed;

typedef struct {
    FILE *stream, *file;
    int saved_fd;
} Capture;

static Capture capture_start(FILE *stream) {
    fflush(stream);
    const Capture capture = {stream, tmpfile(), dup(fileno(stream))};
    require(capture.file != NULL);
    dup2(fileno(capture.file), fileno(stream));
    return capture;
}

static void capture_finish(Capture capture, char text[PRINTED_BYTES]) {
    fflush(capture.stream);
    dup2(capture.saved_fd, fileno(capture.stream));
    close(capture.saved_fd);
    rewind(capture.file);
    text[fread(text, 1, PRINTED_BYTES - 1, capture.file)] = '\0';
    fclose(capture.file);
}

static bool take_word(void *values, const char *text, Error *error) {
    return sample_count_letters(&((Sample *)values)->letters, text, error);
}

static Parsed parse(const char *const *arguments) {
    const CommandLine program = {.name = "demo",
                                 .usage = "[OPTIONS] WORD...",
                                 .summary = "Shows off.",
                                 .examples = "  demo --loud",
                                 .options = sample_options(),
                                 .take_argument = take_word};
    char *argv[MOST_ARGUMENTS] = {NULL};
    int argc = 1;
    for (; *arguments != NULL; arguments++) {
        argv[argc++] = (char *)*arguments;
    }
    Parsed parsed = {.sample = sample_defaults()};
    const Capture out = capture_start(stdout);
    const Capture err = capture_start(stderr);
    parsed.goes_on = command_line_parse(&program, argc, argv, &parsed.sample, &parsed.code);
    capture_finish(err, parsed.err);
    capture_finish(out, parsed.out);
    return parsed;
}

TEST(flags_come_in_each_usual_form_and_the_last_wins) {
    const Parsed parsed = parse(ARGS("--loud", "abc", "--max-players", "-1", "--title=a=b",
                                     "--speed=9", "--speed", "3", "-", "--", "--help"));
    assert_true(parsed.goes_on && parsed.sample.loud && parsed.sample.speed == 3);
    assert_int_equal(parsed.sample.max_players, -1);
    assert_string_equal(parsed.sample.title, "a=b");
    assert_int_equal(parsed.sample.letters, strlen("abc---help"));
    assert_string_equal(parsed.out, "");
    assert_false(parse(ARGS("--loud", "--loud=no")).sample.loud);
}

static void assert_mistake(const char *const *arguments, const char *message) {
    const Parsed parsed = parse(arguments);
    assert_false(parsed.goes_on);
    assert_int_equal(parsed.code, EXIT_BAD_USAGE);
    assert_contains(parsed.err, message);
    assert_string_equal(parsed.out, "");
}

TEST(a_mistake_is_named_on_stderr) {
    assert_mistake(ARGS("--color=red"),
                   "demo: there is no option --color; the nearest is --colour (see --help).\n");
    assert_mistake(ARGS("--speed"), "--speed needs a value");
    assert_mistake(ARGS("--title", "--loud"), "--title needs a value");
    assert_mistake(ARGS(""), "a word needs letters");
    assert_mistake(ARGS("--speed", "%n\x1B[2J\n"), "not '%n?[2J?'");
}

TEST(help_gives_ranges_and_defaults_within_a_hundred_columns) {
    const Parsed parsed = parse(ARGS("--help", "--no-such-flag"));
    assert_false(parsed.goes_on);
    assert_int_equal(parsed.code, EXIT_OK);
    assert_contains(parsed.out, "Usage: demo [OPTIONS] WORD...");
    assert_contains(parsed.out, "Seats. (-1 to 60; default 8)\n");
    assert_contains(parsed.out, "Examples:\n  demo --loud\n");
    for (const char *line = parsed.out; *line != '\0'; line = strchr(line, '\n') + 1) {
        assert_between(strcspn(line, "\n"), 0, 100);
    }
    assert_string_equal(parse(ARGS("--version")).out, "demo " SORTIE_VERSION "\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_come_in_each_usual_form_and_the_last_wins),
        cmocka_unit_test(a_mistake_is_named_on_stderr),
        cmocka_unit_test(help_gives_ranges_and_defaults_within_a_hundred_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
