// The log's limits, and what happens when its reader stalls.
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "platform/clock.h"
#include "server/log/log_limit.h"
#include "server/log/log_spool.h"
#include "tests/support/test.h"

static int count_allowed(LogLimit *limit, const char *start, int lines, int64_t now_us) {
    int allowed = 0;
    for (int i = 0; i < lines; i++) {
        char line[128];
        snprintf(line, sizeof line, "2000-01-01T00:00:00Z %s %d\n", start, i);
        allowed += log_limit_allows(limit, line, now_us);
    }
    return allowed;
}

TEST(a_repeated_fault_is_limited_and_hides_nothing_else) {
    LogLimit limit = {0};
    assert_int_equal(count_allowed(&limit, "warning bad message from port", 100000, US_PER_S), 10);
    assert_int_equal(count_allowed(&limit, "error the disk is full", 1, US_PER_S), 1);
    assert_int_equal(count_allowed(&limit, "info joined as player", 4000, US_PER_S), 4000);
    assert_int_equal(count_allowed(&limit, "warning bad message from port", 100, 11 * US_PER_S), 1);
}

TEST(faults_that_all_differ_and_endless_events_are_limited_too) {
    LogLimit limit = {0};
    int allowed = 0;
    for (int i = 0; i < 26 * 26; i++) {
        char start[32];
        snprintf(start, sizeof start, "warning %c%c", 'a' + i / 26, 'a' + i % 26);
        allowed += count_allowed(&limit, start, 1, US_PER_S);
    }
    assert_int_equal(allowed, 100);
    assert_int_equal(count_allowed(&limit, "info chat", 20000, US_PER_S), 10000);
    assert_int_equal(count_allowed(&limit, "info chat", 20000, 2 * US_PER_S), 20);
}

TEST(a_stalled_reader_later_gets_whole_lines_and_a_count_of_the_rest) {
    enum { LINES = 5000 };
    int ends[2];
    require(pipe(ends) == 0);
    FILE *writer = fdopen(ends[1], "w");
    require(writer != NULL);
    LogSpool *spool = log_spool_create(writer);
    const Logger log = log_spool_logger(spool, LOG_INFO);
    for (int i = 0; i < LINES; i++) {
        log_write(&log, LOG_INFO, "%0200d", i);
    }
    const uint64_t dropped = log_spool_dropped(spool);
    assert_true(dropped > 0);
    assert_false(log_spool_stop(spool, clock_now_us()));

    FILE *reader = fdopen(ends[0], "r");
    require(reader != NULL);
    uint64_t received = 0;
    uint64_t mentioned = 0;
    char line[LOG_LINE_BYTES];
    while (received + mentioned < LINES && fgets(line, sizeof line, reader) != NULL) {
        const char *notice = strstr(line, " warning left ");
        if (notice != NULL) {
            mentioned += strtoull(notice + strlen(" warning left "), NULL, 10);
        } else {
            assert_int_equal(strlen(line), strlen("2000-01-01T00:00:00Z info \n") + 200);
            received++;
        }
    }
    assert_int_equal(mentioned, dropped);
    require(log_spool_stop(spool, clock_now_us() + 60 * US_PER_S));
    log_spool_destroy(spool);
    fclose(reader);
    fclose(writer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repeated_fault_is_limited_and_hides_nothing_else),
        cmocka_unit_test(faults_that_all_differ_and_endless_events_are_limited_too),
        cmocka_unit_test(a_stalled_reader_later_gets_whole_lines_and_a_count_of_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
