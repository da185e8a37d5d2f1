// What the real tester measures, against what is known from outside it.
#include "base/error.h"
#include "client/bots/run/machine.h"
#include "tests/bots/faulty_server.h"
#include "tests/bots/load_test.h"
#include "tests/bots/wiretap.h"
#include "tests/support/test.h"

static void assert_within_5_percent(double value, double truth) {
    assert_between(value / truth, 0.95, 1.05);
}

static void assert_has_every_field(const LoadTest *test) {
    for (const char *const *name =
             ARGS("join_ms.p50", "rtt_ms.p95", "own_error_px.p99", "missile_error_px.count",
                  "input_margin_ms.max", "interp_delay_ms.p50", "server_tick_ms.p99",
                  "snapshots_per_s", "players_in_view", "stall_share", "server_ticks_per_s",
                  "kills", "deaths", "input_loss_percent", "reordered_percent", "firing_share",
                  "direction_changes_per_s", "generator_load");
         *name != NULL; name++) {
        assert_true(load_test_figure(test, *name) >= 0);
    }
    assert_true(json_array_size(json_object_get(test->report, "series")) >= 2);
}

TEST(byte_counts_are_within_5_percent_of_an_outside_count) {
    enum { BOTS = 4 };
    TestServer server = test_server_start(ARGS("--name", "<b>\"Hi\" %n"));
    Wiretap *tap = wiretap_start(server.port);
    LoadTest test = load_test_start(wiretap_port(tap),
                                    ARGS("--count", "4", "--duration", "3", "--threads", "2"));
    process_await(&test.process, "measuring");
    const WireCount from = wiretap_count(tap);
    process_await(&test.process, "finished");
    const WireCount until = wiretap_count(tap);
    load_test_wait(&test);

    const double bot_seconds = BOTS * (until.at_s - from.at_s);
    assert_within_5_percent(load_test_figure(&test, "down_bytes_per_s"),
                            (until.down_bytes - from.down_bytes) / bot_seconds);
    assert_within_5_percent(load_test_figure(&test, "up_bytes_per_s"),
                            (until.up_bytes - from.up_bytes) / bot_seconds);
    assert_within_5_percent(load_test_figure(&test, "down_bytes"), wiretap_count(tap).down_bytes);
    assert_within_5_percent(load_test_figure(&test, "up_bytes"), wiretap_count(tap).up_bytes);

    assert_near(load_test_figure(&test, "joined"), BOTS, 0);
    assert_near(load_test_figure(&test, "dropped") + load_test_figure(&test, "desyncs"), 0, 0);
    assert_between(load_test_figure(&test, "loss_percent"), 0, 1);
    assert_between(load_test_figure(&test, "players_in_view"), 1, BOTS);
    assert_between(load_test_figure(&test, "playing"), BOTS / 2.0, BOTS);
    assert_has_every_field(&test);
    assert_contains(test.process.out, "\"<b>\"Hi\" %n\", deathmatch");
    assert_null(strpbrk(test.process.err, "\r\033"));
    load_test_destroy(&test);
    wiretap_stop(tap);
    process_destroy(&server.process);
}

TEST(lag_100_and_loss_5_are_measured_as_such) {
    TestServer server = test_server_start(ARGS(NULL));
    LoadTest test = load_test_start(
        server.port, ARGS("--count", "16", "--duration", "3", "--lag", "100", "--loss", "5"));
    load_test_wait(&test);
    // On top of the lag come a tick's wait at each end, and whatever a busy machine adds.
    const double busy_ms = 4 * load_test_figure(&test, "generator_late_ms.p95");
    assert_between(load_test_figure(&test, "rtt_ms.p50"), 100, 134 + busy_ms);
    // Some 1,400 snapshots put 5% within four standard deviations of this.
    assert_between(load_test_figure(&test, "loss_percent"), 2.5, 7.5);
    assert_between(load_test_figure(&test, "join_ms.p50"), 300, 60000);
    assert_near(load_test_figure(&test, "joined"), 16, 0);
    assert_near(load_test_figure(&test, "dropped") + load_test_figure(&test, "desyncs"), 0, 0);
    load_test_destroy(&test);
    process_destroy(&server.process);
}

TEST(a_corrupted_snapshot_is_counted_as_a_desync) {
    FaultyServer *server = faulty_server_start();
    LoadTest test =
        load_test_start(faulty_server_port(server), ARGS("--count", "4", "--duration", "1.5"));
    process_await(&test.process, "measuring");
    // One flipped bit may be overwritten before the next checksum, so several are needed.
    faulty_server_damage_snapshots(server, 40);
    assert_int_equal(load_test_wait(&test), EXIT_FAILED);
    assert_true(load_test_figure(&test, "desyncs") >= 1);
    assert_contains(test.process.out, "did not decode to what the server meant");
    load_test_destroy(&test);
    faulty_server_stop(server);
}

TEST(churn_rejoins_without_drops_and_held_fire_is_held) {
    TestServer server = test_server_start(ARGS("--password", "open sesame"));
    LoadTest test = load_test_start(server.port, ARGS("--count", "6", "--duration", "1.5",
                                                      "--churn", "3", "--hold-fire", "--password",
                                                      "open sesame", "--wait", "9"));
    load_test_wait(&test);
    assert_between(load_test_figure(&test, "rejoins"), 1, 6);
    assert_near(load_test_figure(&test, "join_ms.count"), 6 + load_test_figure(&test, "rejoins"),
                0);
    assert_near(load_test_figure(&test, "joined"), 6, 0);
    assert_near(load_test_figure(&test, "dropped"), 0, 0);
    assert_near(load_test_figure(&test, "firing_share") + load_test_figure(&test, "kills"), 0, 0);
    load_test_destroy(&test);
    process_destroy(&server.process);
}

TEST(two_testers_start_together_and_their_reports_merge) {
    TestServer server = test_server_start(ARGS(NULL));
    const double start_unix_s = machine_unix_s() + 0.7;
    char start[32];
    snprintf(start, sizeof start, "%.3f", start_unix_s);
    LoadTest east =
        load_test_start(server.port, ARGS("--count", "2", "--duration", "1", "--start-at", start));
    LoadTest west =
        load_test_start(server.port, ARGS("--count", "3", "--duration", "1", "--start-at", start));
    load_test_wait(&east);
    load_test_wait(&west);
    assert_true(load_test_figure(&east, "measured_from_unix_s") > start_unix_s);

    Process merge = process_start(ARGS("sortie-bots", "--merge", east.report_path.text,
                                       west.report_path.text, "--require", "joined==5"));
    assert_int_not_equal(process_wait(&merge), EXIT_BAD_USAGE);
    assert_contains(merge.out, "5 of 5 bots joined");
    assert_contains(merge.out, "holds  joined==5");
    process_destroy(&merge);
    load_test_destroy(&east);
    load_test_destroy(&west);
    process_destroy(&server.process);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(byte_counts_are_within_5_percent_of_an_outside_count),
        cmocka_unit_test(lag_100_and_loss_5_are_measured_as_such),
        cmocka_unit_test(a_corrupted_snapshot_is_counted_as_a_desync),
        cmocka_unit_test(churn_rejoins_without_drops_and_held_fire_is_held),
        cmocka_unit_test(two_testers_start_together_and_their_reports_merge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
