#include "base/memory.h"
#include "client/bots/report/limit_search.h"
#include "tests/bots/sample_report.h"
#include "tests/support/test.h"

// Also destroys the report.
static void expect(Report *report, const char *condition, ExitCode code, const char *cause) {
    const Verdict verdict = sample_judge(report, condition);
    report_destroy(report);
    assert_int_equal(verdict_exit_code(&verdict), code);
    assert_contains(code == EXIT_OK ? verdict.headline : verdict_cause(&verdict), cause);
}

static Report *with_pace(double ticks_per_s) {
    Report *report = sample_report(10, 20);
    report->metrics.counters[COUNTER_SERVER_TICKS] = (uint64_t)round(ticks_per_s * 100);
    return report;
}

static Report *with_late_tester(Report *report, double late_share, double longest_ms) {
    report->generator_late_share = late_share;
    histogram_add(&report->metrics.distributions[MEASURE_GENERATOR_LATE_MS], longest_ms);
    return report;
}

static Report *with_failure(uint32_t failure, bool had_joined) {
    Report *report = sample_report(10, 20);
    sample_fail_bots(report, failure, 1, had_joined);
    return report;
}

static Report *with_gap(double gap_ms) {
    Report *report = sample_report(10, 20);
    histogram_add(&report->metrics.distributions[MEASURE_SNAPSHOT_GAP_MS], gap_ms);
    return report;
}

TEST(a_healthy_run_passes) {
    expect(sample_report(10, 20), "rtt_ms.p99<50", EXIT_OK, "held 10 bots for 10 s");
}

TEST(one_bot_lost_for_any_reason_of_the_servers_fails_and_names_it) {
    for (uint32_t failure = 0; failure < FAILURE_NO_SOCKET; failure++) {
        expect(with_failure(failure, false), NULL, EXIT_FAILED, failure_sentence(failure));
        expect(with_failure(failure, true), NULL, EXIT_FAILED, failure_name(failure));
    }
}

TEST(a_missing_bot_fails_even_with_no_reason_on_record) {
    Report *report = sample_report(10, 20);
    report->requested = 11;
    expect(report, NULL, EXIT_FAILED, "10 of 11 bots joined");
}

TEST(the_server_must_run_59_ticks_a_second) {
    expect(with_pace(59), NULL, EXIT_OK, "held");
    expect(with_pace(58.99), NULL, EXIT_FAILED, "58.9 ticks a second");
    Report *report = with_pace(0);
    report->metrics.counters[COUNTER_SERVER_TICKS_US] = 0;
    expect(report, NULL, EXIT_FAILED, "No server ticks");
}

TEST(a_stall_fails_however_good_the_average_pace) {
    expect(with_gap(900), NULL, EXIT_OK, "held");
    expect(with_gap(2500), NULL, EXIT_FAILED, "no snapshot for 2.5 s");
}

TEST(a_server_that_sheds_snapshots_is_pointed_out_and_a_lossy_link_is_not) {
    Report *report = sample_report(10, 20);
    report->metrics.counters[COUNTER_SNAPSHOTS] /= 2;
    assert_contains(sample_judge(report, NULL).findings[0].text, "only 15 of its usual 30");
    report->metrics.counters[COUNTER_SNAPSHOTS_LOST] = report->metrics.counters[COUNTER_SNAPSHOTS];
    assert_int_equal(sample_judge(report, NULL).finding_count, 0);
    report_destroy(report);
}

TEST(an_interrupted_run_never_passes) {
    Report *report = sample_report(10, 20);
    report->interrupted = true;
    expect(report, NULL, EXIT_FAILED, "interrupted");
}

TEST(a_condition_with_no_samples_fails_whichever_way_it_points) {
    expect(sample_report(10, 20), "missile_error_px.p99<1", EXIT_FAILED, "no samples");
    expect(sample_report(10, 20), "missile_error_px.max!=1", EXIT_FAILED, "no samples");
    expect(sample_report(10, 20), "stall_share>=0", EXIT_FAILED, "no samples");
}

TEST(each_comparison_means_what_it_says) {
    static const char *const holding[] = {"joined<11",  "joined<=10",      "joined==10",
                                          "joined=10",  " joined >= 1e1 ", "joined>9.5",
                                          "joined!=11", "failures.full==0"};
    static const char *const failing[] = {"joined<10",  "joined<=9", "joined==9",
                                          "joined>=11", "joined>10", "joined!=10"};
    for (size_t i = 0; i < COUNT_OF(holding); i++) {
        expect(sample_report(10, 20), holding[i], EXIT_OK, "held");
    }
    for (size_t i = 0; i < COUNT_OF(failing); i++) {
        expect(sample_report(10, 20), failing[i], EXIT_FAILED, "does not hold: it is 10");
    }
}

TEST(an_overloaded_tester_takes_the_blame) {
    Report *busy = sample_report(10, 20);
    busy->generator_load = 0.99;
    expect(busy, NULL, EXIT_INCONCLUSIVE, "tester itself could not keep up");
    expect(with_late_tester(with_gap(2500), 0.2, 2400), "rtt_ms.p99<5", EXIT_INCONCLUSIVE,
           "tester");
    expect(with_late_tester(with_failure(REASON_TIMED_OUT, true), 0.5, 6000), NULL,
           EXIT_INCONCLUSIVE, "tester");
    expect(with_late_tester(with_failure(REASON_TIMED_OUT, true), 0.001, 6000), NULL,
           EXIT_INCONCLUSIVE, "tester itself was held up");
    expect(with_failure(FAILURE_NO_SOCKET, false), "stall_share<1", EXIT_INCONCLUSIVE, "ulimit -n");

    Report *slow = with_late_tester(with_pace(40), 0.2, 100);
    assert_int_equal(sample_judge(slow, NULL).finding_count, 1);
    expect(slow, NULL, EXIT_INCONCLUSIVE, "tester");
}

TEST(an_overloaded_tester_does_not_excuse_what_it_cannot_cause) {
    expect(with_late_tester(with_failure(REASON_FULL, false), 0.5, 6000), NULL, EXIT_FAILED,
           "full");
    expect(with_late_tester(with_failure(REASON_TIMED_OUT, true), 0.2, 100), NULL, EXIT_FAILED,
           "stopped responding");
    expect(with_late_tester(with_gap(3000), 0.2, 100), NULL, EXIT_FAILED, "stalled");
    Report *desynced = with_late_tester(sample_report(10, 20), 0.5, 6000);
    desynced->metrics.counters[COUNTER_DESYNCS] = 1;
    expect(desynced, NULL, EXIT_FAILED, "desyncs: 1");
}

TEST(a_slightly_late_tester_casts_doubt_only_on_what_it_times) {
    expect(with_late_tester(sample_report(10, 20), 0.02, 50), "rtt_ms.p99<50", EXIT_OK, "held");
    expect(with_late_tester(sample_report(10, 60), 0.02, 50), "rtt_ms.p99<50", EXIT_INCONCLUSIVE,
           "lateness may be why");
    expect(with_late_tester(sample_report(10, 20), 0.02, 50), "server_tick_ms.p99<1", EXIT_FAILED,
           "it is 2");
}

TEST(a_slightly_late_tester_is_mentioned_only_if_a_bot_got_in) {
    Report *report = with_late_tester(sample_report(10, 20), 0.02, 50);
    assert_contains(sample_judge(report, NULL).findings[0].text, "The tester was late");
    sample_fail_bots(report, REASON_NO_ANSWER, 10, false);
    const Verdict verdict = sample_judge(report, NULL);
    assert_int_equal(verdict.finding_count, 1);
    assert_contains(verdict.findings[0].text, "no_answer");
    report_destroy(report);
}

// Steps of 8 and 16 bots hold, and then comes `last`.
static Report *search_ending_in(Report *last) {
    const Conditions conditions = sample_conditions("rtt_ms.p99<50");
    Report *result = report_create();
    for (uint32_t bots = 8; bots <= 16; bots += 8) {
        Report *step = sample_report(bots, bots);
        assert_true(limit_search_add_step(result, step, &conditions));
        report_destroy(step);
    }
    assert_false(limit_search_add_step(result, last, &conditions));
    report_destroy(last);
    assert_int_equal(report_limit(result), 16);
    return result;
}

TEST(a_search_reports_the_largest_count_that_held_and_what_gave_way) {
    Report *result = search_ending_in(sample_report(24, 70));
    const Figures figures = report_figures(result);
    assert_near(figures_value(&figures, "rtt_ms.p99"), 16, 0);
    assert_contains(sample_judge(result, NULL).findings[0].text, "at 24 bots: rtt_ms.p99<50");
    expect(result, "rtt_ms.p99<50", EXIT_OK, "largest count that held is 16");
}

TEST(a_search_that_the_tester_ends_gives_only_a_lower_bound) {
    Report *result = search_ending_in(with_late_tester(sample_report(24, 70), 0.3, 100));
    assert_contains(sample_judge(result, NULL).headline, "at least 16");
    expect(result, NULL, EXIT_INCONCLUSIVE, "tester itself");
}

TEST(a_search_fails_if_the_server_dies_or_it_is_interrupted) {
    Report *dead = sample_report(24, 20);
    sample_fail_bots(dead, REASON_TIMED_OUT, 24, true);
    expect(search_ending_in(dead), NULL, EXIT_FAILED, "stopped responding");
    Report *interrupted = sample_report(24, 20);
    interrupted->interrupted = true;
    expect(search_ending_in(interrupted), NULL, EXIT_FAILED, "interrupted");
}

TEST(a_search_fails_if_its_first_step_does) {
    Report *result = report_create();
    Report *step = with_failure(REASON_FULL, false);
    assert_false(limit_search_add_step(result, step, &(Conditions){0}));
    report_destroy(step);
    assert_int_equal(report_limit(result), 0);
    expect(result, NULL, EXIT_FAILED, "The server is full.");
}

static Report *spending(Activity activity, double share) {
    return sample_spend(sample_report(10, 20), activity, share);
}

static Report *with_counter(Report *report, Counter counter, uint64_t value) {
    report->metrics.counters[counter] = value;
    return report;
}

TEST(a_match_that_kept_the_bots_from_playing_fails) {
    expect(spending(ACTIVITY_PAUSED, 0.001), NULL, EXIT_FAILED, "paused");
    expect(spending(ACTIVITY_SPECTATING, 0.001), NULL, EXIT_FAILED, "spectators");
    expect(spending(ACTIVITY_BETWEEN_ROUNDS, 0.95), NULL, EXIT_FAILED, "did not start");
    expect(with_counter(sample_report(10, 20), COUNTER_FRAMES, 6000), NULL, EXIT_FAILED,
           "No bot had a vehicle");
    expect(with_counter(sample_report(10, 20), COUNTER_TURNS, 40), NULL, EXIT_FAILED,
           "no vehicle moved");
    expect(with_late_tester(spending(ACTIVITY_PAUSED, 1), 0.5, 100), NULL, EXIT_FAILED, "paused");
}

TEST(a_load_that_was_less_than_asked_is_said_and_under_half_fails) {
    expect(spending(ACTIVITY_LOADING, 0.03), NULL, EXIT_OK,
           "average of 9.70 playing bots for 10 s, of the 10");
    expect(spending(ACTIVITY_AWAY, 0.5), "playing>=5", EXIT_OK, "average of 5 playing");
    expect(spending(ACTIVITY_AWAY, 0.51), NULL, EXIT_FAILED, "lower --churn");
    expect(spending(ACTIVITY_LOADING, 0.6), NULL, EXIT_FAILED, "mostly loading");
    expect(spending(ACTIVITY_UNHEARD, 1), NULL, EXIT_FAILED, "on average 0 of 10");
    expect(with_late_tester(spending(ACTIVITY_UNHEARD, 0.6), 0.5, 100), NULL, EXIT_INCONCLUSIVE,
           "tester");
    Report *report = spending(ACTIVITY_BETWEEN_ROUNDS, 0.8);
    assert_contains(sample_judge(report, NULL).findings[0].text, "80% of their time between");
    expect(report, NULL, EXIT_OK, "held 10 bots");
}

TEST(lost_inputs_are_noted_and_over_a_fifth_fail) {
    Report *report = with_counter(sample_report(10, 20), COUNTER_INPUTS_LOST, 1200);
    assert_contains(sample_judge(report, NULL).findings[0].text, "20% of the bots' inputs");
    expect(report, "input_loss_percent==20", EXIT_OK, "held");
    expect(with_counter(sample_report(10, 20), COUNTER_INPUTS_LOST, 1260), NULL, EXIT_FAILED,
           "21% of the bots' inputs");
}

TEST(a_pause_during_a_search_is_no_limit) {
    expect(search_ending_in(sample_spend(sample_report(24, 20), ACTIVITY_PAUSED, 0.5)), NULL,
           EXIT_FAILED, "paused");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_healthy_run_passes),
        cmocka_unit_test(one_bot_lost_for_any_reason_of_the_servers_fails_and_names_it),
        cmocka_unit_test(a_missing_bot_fails_even_with_no_reason_on_record),
        cmocka_unit_test(the_server_must_run_59_ticks_a_second),
        cmocka_unit_test(a_stall_fails_however_good_the_average_pace),
        cmocka_unit_test(a_server_that_sheds_snapshots_is_pointed_out_and_a_lossy_link_is_not),
        cmocka_unit_test(an_interrupted_run_never_passes),
        cmocka_unit_test(a_condition_with_no_samples_fails_whichever_way_it_points),
        cmocka_unit_test(each_comparison_means_what_it_says),
        cmocka_unit_test(an_overloaded_tester_takes_the_blame),
        cmocka_unit_test(an_overloaded_tester_does_not_excuse_what_it_cannot_cause),
        cmocka_unit_test(a_slightly_late_tester_casts_doubt_only_on_what_it_times),
        cmocka_unit_test(a_search_reports_the_largest_count_that_held_and_what_gave_way),
        cmocka_unit_test(a_search_that_the_tester_ends_gives_only_a_lower_bound),
        cmocka_unit_test(a_search_fails_if_the_server_dies_or_it_is_interrupted),
        cmocka_unit_test(a_search_fails_if_its_first_step_does),
        cmocka_unit_test(a_match_that_kept_the_bots_from_playing_fails),
        cmocka_unit_test(a_load_that_was_less_than_asked_is_said_and_under_half_fails),
        cmocka_unit_test(lost_inputs_are_noted_and_over_a_fifth_fail),
        cmocka_unit_test(a_pause_during_a_search_is_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
