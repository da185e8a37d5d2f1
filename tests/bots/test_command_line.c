#include <time.h>

#include "base/memory.h"
#include "client/bots/report/plan.h"
#include "client/bots/run/start.h"
#include "platform/file.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

// Nothing here gets as far as sending a datagram.
static void expect_refusal(const char *const *arguments, ExitCode code, const char *cause) {
    Process bots = process_start(arguments);
    assert_int_equal(process_wait(&bots), code);
    assert_contains(bots.err, cause);
    assert_string_equal(bots.out, "");
    process_destroy(&bots);
}

TEST(a_bad_command_line_is_exit_2_with_its_cause) {
    static const char *const cases[][3] = {
        {"--require", "rtt.p99<50", "no field 'rtt.p99'; the nearest is rtt_ms.p99"},
        {"--require", "rtt_ms<50", "needs .count, .p50"},
        {"--require", "rtt_ms.p99", "in quotes for the shell"},
        {"--require", "rtt_ms.p99<50px", "'50px' is not a plain number"},
        {"--require", "rtt_ms.p99<baseline", "name the earlier report with --baseline"},
        {"--require", "limit>100", "a limit comes from --find-limit"},
        {"--require", "rtt_ms.p99<nan", "not a plain number"},
        {"--count", "0", "count must be a whole number from 1"},
        {"--step", "5", "--step needs --find-limit"},
        {"--start-at", "soon", "start-at must be"},
        {"--report", "/dev/null/report.json", "cannot write /dev/null/report.json"},
        {"--html", "/", "Is a directory"},
        {"--hold-fire", "127.0.0.2", "a run tests one server"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(ARGS("sortie-bots", "127.0.0.1", cases[i][0], cases[i][1]), EXIT_BAD_USAGE,
                       cases[i][2]);
    }
    expect_refusal(ARGS("sortie-bots"), EXIT_BAD_USAGE, "name the server");
    expect_refusal(ARGS("sortie-bots", "new.json"), EXIT_BAD_USAGE, "add --merge");
    expect_refusal(ARGS("sortie-bots", "--merge"), EXIT_BAD_USAGE, "needs the reports");
    expect_refusal(ARGS("sortie-bots", "--merge", "/dev/null"), EXIT_BAD_USAGE,
                   "/dev/null: the file is empty");
}

TEST(a_file_limit_that_cannot_be_raised_is_explained) {
    static const char script[] = "ulimit -n 64 && exec \"$0\" 127.0.0.1 --count 100";
    static const char program[] = SORTIE_BIN_DIR "/sortie-bots";
    expect_refusal(ARGS("sh", "-c", script, program), EXIT_INCONCLUSIVE,
                   "needs 132 open files, and the system allows 64");
}

TEST(an_invites_code_is_in_nothing_that_the_tester_writes) {
    const TestPath folder = scratch_create();
    const TestPath paths[] = {scratch_path(&folder, "a.json"), scratch_path(&folder, "a.html")};
    // A directory at no possible address ends the run before it sends anything.
    Process bots = process_start(ARGS("sortie-bots", "01AB-CDEF-GHJK-MNPZ@127.0.0.999", "--wait",
                                      "1ms", "--report", paths[0].text, "--html", paths[1].text));
    assert_int_equal(process_wait(&bots), EXIT_FAILED);
    FileBytes files[2];
    require(file_read(paths[0].text, 1 << 20, &files[0], &(Error){0}));
    require(file_read(paths[1].text, 1 << 20, &files[1], &(Error){0}));
    for (const char *const *text = ARGS(bots.out, bots.err, files[0].data, files[1].data);
         *text != NULL; text++) {
        assert_contains(*text, "invite@127.0.0.999:7470");
        assert_null(strstr(*text, "GHJK"));
    }
    free(files[0].data);
    free(files[1].data);
    process_destroy(&bots);
    scratch_remove(&folder);
}

TEST(a_start_time_may_be_written_in_the_usual_ways) {
    const double now = 1800000000; // 2027-01-15 08:00 UTC, and 10:00 in the zone below
    setenv("TZ", "TEST-2", 1);
    tzset();
    static const struct {
        const char *text;
        double from_now_s;
    } cases[] = {
        {"1800000030", 30},
        {"1800000030.5", 30.5},
        {"2027-01-15T08:00:30Z", 30},
        {"2027-01-15T03:00:30.25-05:00", 30.25},
        {"2027-01-15 10:00:30", 30},
        {"10:01", 60},
        {"08:01:05Z", 65},
        {"09:59:50", -10},
        {"23:00", -11 * 3600},
    };
    Error error;
    double unix_s = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(start_parse_time(cases[i].text, now, &unix_s, &error));
        assert_near(unix_s - now, cases[i].from_now_s, 0);
    }
    for (const char *const *bad = ARGS("", "30", "25:00", "10:00pm", "1800000030000", "inf", "nan",
                                       "2027-01-15", "2028-01-15T08:00Z");
         *bad != NULL; bad++) {
        assert_false(start_parse_time(*bad, now, &unix_s, &error));
    }
}

TEST(a_search_grows_by_a_quarter_or_by_its_step_and_ends_on_the_count) {
    Plan plan = {.count = 100, .find_limit = true};
    assert_int_equal(plan_next_count(&plan, 0), 8);
    assert_int_equal(plan_next_count(&plan, 40), 50);
    assert_int_equal(plan_next_count(&plan, 96), 100);
    plan.step = 30;
    assert_int_equal(plan_next_count(&plan, 30), 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_command_line_is_exit_2_with_its_cause),
        cmocka_unit_test(a_file_limit_that_cannot_be_raised_is_explained),
        cmocka_unit_test(an_invites_code_is_in_nothing_that_the_tester_writes),
        cmocka_unit_test(a_start_time_may_be_written_in_the_usual_ways),
        cmocka_unit_test(a_search_grows_by_a_quarter_or_by_its_step_and_ends_on_the_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
