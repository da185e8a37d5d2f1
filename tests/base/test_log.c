#include <time.h>

#include "base/text.h"
#include "platform/log.h"
#include "tests/support/test.h"

static void keep_line(void *context, const char *line) {
    assert_true(text_copy(context, LOG_LINE_BYTES, line));
}

// What follows the time.
static const char *after_stamp(const char *line) {
    struct tm stamp;
    const char *rest = strptime(line, "%Y-%m-%dT%H:%M:%SZ ", &stamp);
    require(rest != NULL);
    return rest;
}

TEST(only_entries_at_the_threshold_or_above_are_written) {
    char line[LOG_LINE_BYTES] = "";
    const Logger log = {keep_line, line, LOG_WARNING};
    log_write(&log, LOG_INFO, "quiet");
    log_write(&(Logger){.context = line}, LOG_ERROR, "nowhere to go");
    assert_string_equal(line, "");
    log_write(&log, LOG_WARNING, "%d left", 3);
    assert_string_equal(after_stamp(line), "warning 3 left\n");
}

TEST(an_argument_cannot_forge_a_line_or_drive_a_terminal) {
    char line[LOG_LINE_BYTES] = "";
    log_write(&(Logger){keep_line, line}, LOG_INFO, "<%s>", "%n\nerror \x1B[2J\xFF");
    assert_string_equal(after_stamp(line), "info <%n?error ?[2J?>\n");
}

TEST(a_long_entry_is_cut_and_still_ends_its_line) {
    char line[LOG_LINE_BYTES] = "";
    log_write(&(Logger){keep_line, line}, LOG_WARNING, "%*s", 5 * LOG_LINE_BYTES, "end");
    assert_between(strlen(line), LOG_LINE_BYTES - 100, LOG_LINE_BYTES - 1);
    assert_int_equal(strcspn(line, "\n"), strlen(line) - 1);
}

TEST(context_goes_in_front_of_an_error) {
    Error error;
    assert_false(error_set(&error, "bad %s", "%s"));
    assert_false(error_prefix(&error, "line %d: ", 4));
    assert_string_equal(error.message, "line 4: bad %s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_entries_at_the_threshold_or_above_are_written),
        cmocka_unit_test(an_argument_cannot_forge_a_line_or_drive_a_terminal),
        cmocka_unit_test(a_long_entry_is_cut_and_still_ends_its_line),
        cmocka_unit_test(context_goes_in_front_of_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
