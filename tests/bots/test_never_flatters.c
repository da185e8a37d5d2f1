// The real tester against servers that fail it, and against its own freezing.
#include <signal.h>
#include <unistd.h>

#include "base/error.h"
#include "tests/bots/load_test.h"
#include "tests/bots/loopback.h"
#include "tests/support/test.h"

static void expect_failure(LoadTest *test, const char *cause) {
    assert_int_equal(load_test_wait(test), EXIT_FAILED);
    assert_contains(test->process.out, cause);
}

// The freeze is the fault under test, so it takes real time.
static void freeze(const Process *process, useconds_t duration_us) {
    require(kill(process->pid, SIGSTOP) == 0);
    usleep(duration_us);
    require(kill(process->pid, SIGCONT) == 0);
}

// Each takes the five seconds of a timeout, so they run side by side.
TEST(a_server_that_is_dead_or_killed_midway_fails) {
    const int deaf = loopback_open();
    LoadTest dead = load_test_start(loopback_port(deaf), ARGS("--count", "60", "--ramp", "600"));
    LoadTest awaited = load_test_start(loopback_port(deaf), ARGS("--count", "2", "--wait", "0.5"));
    TestServer server = test_server_start(ARGS(NULL));
    LoadTest midway = load_test_start(server.port, ARGS("--count", "2", "--duration", "600"));
    LoadTest near_end = load_test_start(server.port, ARGS("--count", "2", "--duration", "3"));
    process_await(&midway.process, "measuring");
    process_await(&near_end.process, "measuring");
    process_destroy(&server.process);

    expect_failure(&dead, "No server answered");
    assert_near(load_test_figure(&dead, "joined"), 0, 0);
    assert_true(json_is_null(json_object_get(json_object_get(dead.report, "rtt_ms"), "p99")));
    expect_failure(&awaited, "2 of 2 bots failed (no_answer)");
    expect_failure(&midway, "The server stopped responding.");
    assert_near(load_test_figure(&midway, "failures.timed_out"), 2, 0);
    expect_failure(&near_end, "The server stopped responding.");
    assert_near(load_test_figure(&near_end, "dropped"), 2, 0);
    load_test_destroy(&dead);
    load_test_destroy(&awaited);
    load_test_destroy(&midway);
    load_test_destroy(&near_end);
    close(deaf);
}

TEST(a_full_server_and_a_wrong_password_fail) {
    TestServer server = test_server_start(ARGS("--max-players", "2", "--password", "right"));
    LoadTest full = load_test_start(
        server.port, ARGS("--count", "3", "--duration", "0.5", "--password", "right"));
    expect_failure(&full, "1 of 3 bots failed (full): The server is full.");
    assert_near(load_test_figure(&full, "joined"), 2, 0);
    LoadTest wrong = load_test_start(server.port, ARGS("--count", "1", "--password", "wrong"));
    expect_failure(&wrong, "The password is wrong.");
    load_test_destroy(&full);
    load_test_destroy(&wrong);
    process_destroy(&server.process);
}

TEST(a_fingerprint_admits_only_the_server_with_that_key) {
    TestServer server = test_server_start(ARGS(NULL));
    const Fingerprint key = process_await_fingerprint(&server.process);
    LoadTest wrong = load_test_start(
        server.port, ARGS("--count", "2", "--fingerprint", "00000000000000000000000000000000"));
    expect_failure(&wrong, "(wrong_key): The server's key is not the one that was expected.");
    assert_near(load_test_figure(&wrong, "joined"), 0, 0);
    LoadTest right = load_test_start(
        server.port, ARGS("--count", "2", "--duration", "0.5", "--fingerprint", key.text));
    load_test_wait(&right);
    assert_near(load_test_figure(&right, "joined"), 2, 0);
    load_test_destroy(&wrong);
    load_test_destroy(&right);
    process_destroy(&server.process);
}

TEST(a_stalled_server_fails_and_a_frozen_tester_is_inconclusive) {
    TestServer stalling = test_server_start(ARGS(NULL));
    TestServer healthy = test_server_start(ARGS(NULL));
    LoadTest stalled = load_test_start(stalling.port, ARGS("--count", "2", "--duration", "3"));
    LoadTest frozen = load_test_start(healthy.port, ARGS("--count", "2", "--duration", "3", "--lag",
                                                         "200", "--require", "rtt_ms.max<1"));
    process_await(&stalled.process, "measuring");
    process_await(&frozen.process, "measuring");
    require(kill(stalling.process.pid, SIGSTOP) == 0);
    freeze(&frozen.process, 2000000);
    require(kill(stalling.process.pid, SIGCONT) == 0);

    expect_failure(&stalled, "The server or the network stalled");
    assert_int_equal(load_test_wait(&frozen), EXIT_INCONCLUSIVE);
    assert_contains(frozen.process.out, "The tester itself could not keep up");
    assert_null(strstr(frozen.process.out, "The server "));
    assert_true(load_test_figure(&frozen, "counters.relayed_badly") > 0);
    load_test_destroy(&stalled);
    load_test_destroy(&frozen);
    process_destroy(&stalling.process);
    process_destroy(&healthy.process);
}

static void interrupt_with(int signal_number) {
    TestServer server = test_server_start(ARGS(NULL));
    LoadTest test = load_test_start(server.port, ARGS("--count", "2", "--duration", "600"));
    process_await(&test.process, " s left");
    require(kill(test.process.pid, signal_number) == 0);
    expect_failure(&test, "interrupted");
    assert_true(json_is_true(json_object_get(test.report, "interrupted")));
    assert_near(load_test_figure(&test, "joined"), 2, 0);
    assert_true(load_test_figure(&test, "join_ms.p50") > 0);
    load_test_destroy(&test);
    process_destroy(&server.process);
}

TEST(ctrl_c_and_a_hang_up_still_write_the_reports) {
    signal(SIGHUP, SIG_DFL); // the tests may be under nohup
    interrupt_with(SIGINT);
    interrupt_with(SIGHUP);
}

TEST(a_search_stops_at_the_first_step_that_gives_way) {
    TestServer server = test_server_start(ARGS("--max-players", "3"));
    LoadTest test =
        load_test_start(server.port, ARGS("--find-limit", "--step", "2", "--duration", "1"));
    const int exit_code = load_test_wait(&test);
    // A busy machine may rightly end the search at its first step.
    const bool first_held = json_array_size(json_object_get(test.report, "steps")) > 1;
    assert_near(load_test_figure(&test, "limit"), first_held ? 2 : 0, 0);
    assert_int_equal(exit_code == EXIT_OK, first_held);
    assert_contains(json_string_value(json_object_get(test.report, "gave_way")),
                    first_held ? "1 of 4 bots failed (full)" : "The ");
    load_test_destroy(&test);
    process_destroy(&server.process);
}

TEST(a_paused_match_fails) {
    TestServer server = test_server_start(ARGS(NULL));
    LoadTest keeper = load_test_start(server.port, ARGS("--count", "1", "--duration", "600"));
    process_await(&keeper.process, "measuring");
    process_type(&server.process, "pause on");
    process_await(&keeper.process, " 0/1 bots");
    LoadTest test = load_test_start(server.port, ARGS("--count", "2", "--duration", "0.5"));
    expect_failure(&test, "The match was paused");
    assert_near(load_test_figure(&test, "playing"), 0, 0);
    load_test_destroy(&test);
    load_test_destroy(&keeper);
    process_destroy(&server.process);
}

TEST(churn_that_keeps_most_bots_out_does_not_pass) {
    TestServer server = test_server_start(ARGS("--max-players", "64"));
    LoadTest test = load_test_start(
        server.port, ARGS("--count", "20", "--churn", "20", "--lag", "150", "--duration", "3"));
    assert_int_not_equal(load_test_wait(&test), EXIT_OK);
    assert_between(load_test_figure(&test, "playing"), 0.1, 10);
    assert_contains(test.process.out, "lower --churn");
    load_test_destroy(&test);
    process_destroy(&server.process);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_that_is_dead_or_killed_midway_fails),
        cmocka_unit_test(a_full_server_and_a_wrong_password_fail),
        cmocka_unit_test(a_fingerprint_admits_only_the_server_with_that_key),
        cmocka_unit_test(a_stalled_server_fails_and_a_frozen_tester_is_inconclusive),
        cmocka_unit_test(ctrl_c_and_a_hang_up_still_write_the_reports),
        cmocka_unit_test(a_search_stops_at_the_first_step_that_gives_way),
        cmocka_unit_test(a_paused_match_fails),
        cmocka_unit_test(churn_that_keeps_most_bots_out_does_not_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
