#include <jansson.h>

#include "base/memory.h"
#include "base/rng.h"
#include "client/bots/report/html.h"
#include "client/bots/report/merge.h"
#include "client/bots/report/summary.h"
#include "tests/bots/sample_report.h"
#include "tests/support/test.h"

static char *sample_json(void) {
    Report *report = sample_report(10, 20);
    char *text = sample_text(report_write_json, report);
    report_destroy(report);
    return text;
}

TEST(merging_gives_exactly_what_one_machine_would_have_counted) {
    Metrics *expected = memory_alloc(1, sizeof *expected);
    Report *parts[4] = {0};
    Rng rng = {1};
    for (uint32_t machine = 1; machine <= 3; machine++) {
        Report *report = sample_report(10 * machine, 20);
        sample_fail_bots(report, machine, machine, true);
        for (int i = 0; i < 20000; i++) {
            Histogram *histogram =
                &report->metrics.distributions[rng_below(&rng, DISTRIBUTION_COUNT)];
            histogram_add(histogram, pow(10, rng_float(&rng, -4, 7)));
        }
        metrics_add(expected, &report->metrics);
        parts[machine - 1] = sample_reread("part.json", report);
    }
    // A merged report is a report too.
    Report *again = SAMPLE_MERGE(sample_reread("all.json", sample_merge(parts)));
    assert_near(again->playing, 60, 0);
    assert_int_equal(again->requested, 60);
    assert_memory_equal(again->metrics.counters, expected->counters, sizeof expected->counters);
    assert_memory_equal(again->metrics.failures, expected->failures, sizeof expected->failures);
    for (size_t i = 0; i < DISTRIBUTION_COUNT; i++) {
        const Histogram *got = &again->metrics.distributions[i];
        assert_memory_equal(got->buckets, expected->distributions[i].buckets, sizeof got->buckets);
        assert_near(got->max, expected->distributions[i].max, 0);
    }
    report_destroy(again);
    free(expected);
}

TEST(percentiles_are_not_averaged_and_rates_are_weighted) {
    Report *merged = SAMPLE_MERGE(sample_reread("near.json", sample_report(90, 10)),
                                  sample_reread("far.json", sample_report(10, 200)));
    assert_near(sample_figure(merged, "rtt_ms.p50"), 10, 0.2);
    assert_near(sample_figure(merged, "rtt_ms.p95"), 200, 0);
    assert_near(sample_figure(merged, "down_bytes_per_s"), 8200, 0);
    assert_near(second_value(&merged->series.seconds[3], "playing"), 100, 0);
    assert_int_equal(merged->series.count, 10);
    assert_near(second_value(&merged->series.seconds[3], "bots"), 100, 0);
    assert_near(second_value(&merged->series.seconds[3], "down_bytes_per_s"), 8200, 1e-6);
    assert_near(second_value(&merged->series.seconds[3], "rtt_ms.p99"), 200, 0);
    assert_int_equal(sample_judge(merged, NULL).finding_count, 0);
    report_destroy(merged);
}

TEST(a_healthy_machine_cannot_hide_a_troubled_one) {

    Report *busy = sample_report(1, 10);
    busy->generator_load = 1;
    Report *merged = SAMPLE_MERGE(sample_reread("big.json", sample_report(1000, 10)),
                                  sample_reread("busy.json", busy));
    assert_int_equal(sample_judge(merged, NULL).grade, GRADE_INCONCLUSIVE);
    Report *slow = sample_report(1, 10);
    slow->metrics.counters[COUNTER_SERVER_TICKS] /= 2;
    merged = SAMPLE_MERGE(sample_reread("both.json", merged), sample_reread("slow.json", slow));
    assert_true(sample_figure(merged, "server_ticks_per_s") > 59);
    const Verdict verdict = sample_judge(merged, NULL);
    assert_int_equal(verdict.grade, GRADE_FAIL);
    assert_contains(verdict_cause(&verdict), "slow.json: The server fell behind");
    report_destroy(merged);
}

TEST(runs_that_did_not_overlap_are_pointed_out) {

    Report *later = sample_report(10, 10);
    later->measured_from_unix_s += 60;
    later->measured_until_unix_s += 60;
    Report *merged = SAMPLE_MERGE(sample_reread("first.json", sample_report(10, 10)),
                                  sample_reread("second.json", later));
    char *summary = sample_text(summary_write, merged);
    assert_contains(summary, "All 2 runs passed, with 20 bots between them.");
    assert_contains(summary, "not all playing at once");
    free(summary);
    report_destroy(merged);
}

static void expect_refusal(const char *text, size_t size, const char *cause) {
    Error error = {0};
    assert_null(report_read_json("east.json", text, size, &error));
    assert_contains(error.message, "east.json: ");
    assert_contains(error.message, cause);
}

TEST(a_damaged_field_is_named) {
    static const char *const cases[][3] = {
        {"\"sortie-bots-report\"", "\"other\"", "sortie-bots did not write this"},
        {"\"version\": 1", "\"version\": 2", "version is one that this sortie-bots cannot read"},
        {"\"joined\": 10", "\"joined\": -1", "joined must be a whole number"},
        {"\"joined\": 10", "\"joined\": 1e300", "joined must be a whole number"},
        {"\"joined\": 10", "\"joined\": 10, \"joined\": 9", "duplicate"},
        {"\"playing\": 10", "\"playing\": \"all\"", "playing must be a number"},
        {"\"inputs\": 6000", "\"inputs\": -1", "counters.inputs must be"},
        {"\"kills\"", "\"frags\"", "kills is missing"},
        {"\"snapshots\": 3000", "\"snapshots\": \"3000\"", "counters.snapshots must be"},
        {"\"pass\"", "\"great\"", "verdict must be"},
        {"\"failures\": {}", "\"failures\": {\"\\u001b[2J\": 1}", "failures.?[2J is not a reason"},
        {"\"rtt_ms\": [[", "\"rtt_ms\": [[5e9, 1], [", "histograms.rtt_ms has a value"},
        {"\"rtt_ms\": [[", "\"rtt_ms\": [[0.002, 0], [0.001, 0], [", "out of order"},
        {"\"rtt_ms\": [[", "\"rtt_ms\": [7, [", "histograms.rtt_ms must hold pairs"},
        {"\"rtt_ms\": [[", "\"rtt_ms\": [[0.001, 1], [", "rtt_ms.count differs"},
        {"\"max\": 20}", "\"max\": 5}", "rtt_ms.max is not in the last bucket"},
        {"\"t_s\": 3", "\"t_s\": 1", "series[3].t_s must be later"},
        {"\"t_s\": 3", "\"t_s\": 9e15", "series[3].t_s is too far"},
        {"\"bots\": 10", "\"bots\": []", "series[0].bots must be a number"},
    };
    char *good = sample_json();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *at = strstr(good, cases[i][0]);
        require(at != NULL);
        char *bad = NULL;
        const int size = asprintf(&bad, "%.*s%s%s", (int)(at - good), good, cases[i][1],
                                  at + strlen(cases[i][0]));
        expect_refusal(bad, (size_t)size, cases[i][2]);
        free(bad);
    }
    expect_refusal(good, strlen(good) / 2, "is not valid JSON");
    free(good);
}

TEST(what_is_no_report_at_all_is_refused) {
    expect_refusal("", 0, "empty");
    expect_refusal("[1]", 3, "did not write this");
    expect_refusal("\xFF\xFE{\0}\0", 6, "UTF-16");
    char *flood = memory_alloc(REPORT_MAX_VALUES + 1, 1);
    memset(flood, '[', REPORT_MAX_VALUES + 1);
    expect_refusal(flood, REPORT_MAX_VALUES + 1, "holds over");
    expect_refusal(flood, 100000, "not valid JSON");
    free(flood);
}

TEST(a_report_saved_again_by_an_editor_reads_the_same) {
    char *good = sample_json();
    json_t *root = json_loads(good, 0, NULL);
    char *sorted = json_dumps(root, JSON_INDENT(4) | JSON_SORT_KEYS);
    char *saved = NULL;
    const int size = asprintf(&saved, "\xEF\xBB\xBF%s\r\n", sorted);
    Error error;
    Report *merged = report_read_json("saved.json", saved, (size_t)size, &error);
    require(merged != NULL);
    assert_near(sample_figure(merged, "rtt_ms.count"), 100, 0);
    report_destroy(merged);
    json_decref(root);
    free(saved);
    free(sorted);
    free(good);
}

TEST(any_digit_may_change_and_the_result_is_a_refusal_or_a_page) {
    char *text = sample_json();
    const size_t size = strlen(text);
    Rng rng = {1};
    uint32_t read = 0;
    for (int i = 0; i < 300; i++) {
        char *digit = strpbrk(text + rng_below(&rng, (uint32_t)size - 200), "0123456789");
        require(digit != NULL);
        const char original = *digit;
        *digit = "0919e-."[rng_below(&rng, 7)];
        Error error;
        Report *report = report_read_json("x", text, size, &error);
        if (report != NULL) {
            Report *merged = SAMPLE_MERGE(report);
            char *page = sample_text(html_write, merged);
            assert_contains(page, "</html>");
            free(page);
            report_destroy(merged);
            read++;
        }
        *digit = original;
    }
    assert_between(read, 30, 270);
    free(text);
}

TEST(text_from_elsewhere_stays_text) {
    Report *report = sample_report(10, 20);
    snprintf(report->description, sizeof report->description, "%s",
             "<script>alert(\"%n\")</script>\033[2J\nPASS \xE2\x80\xAE\xE2\x80\xAC&");
    Report *merged = SAMPLE_MERGE(sample_reread("<img src=x>\033[2J.json", report),
                                  sample_reread("other.json", sample_report(1, 20)));
    merged->parts[0].grade = GRADE_FAIL;
    char *page = sample_text(html_write, merged);
    assert_contains(page, "&#60;script&#62;alert(&#34;%n&#34;)&#60;/script&#62;[2J PASS &#38;");
    assert_null(strstr(page, "<script"));
    assert_null(strstr(page, "<img"));
    assert_null(strstr(page, "://"));
    char *summary = sample_text(summary_write, merged);
    assert_contains(summary, "<img src=x>[2J.json");
    assert_null(strchr(summary, '\033'));
    free(summary);
    free(page);
    report_destroy(merged);
}

TEST(the_page_of_a_long_run_stays_small_and_keeps_its_worst_second) {
    Report *report = sample_report(10, 20);
    Second second = report->series.seconds[9];
    for (int i = 0; i < 20000; i++) {
        second.unix_s++;
        second.values[COLUMN_FAILED] = i == 12345 ? 50 : 0;
        series_append(&report->series, &second);
    }
    char *page = sample_text(html_write, report);
    assert_true(strlen(page) < 150000);
    assert_contains(page, " 8.0L"); // the top of a chart
    free(page);
    report_destroy(report);
}

// The run with a number has that many bots, and the same id each time.
static Report *run(uint32_t number) {
    Report *report = sample_report(number, 10);
    snprintf(report->id, sizeof report->id, "run%u", number);
    return sample_reread("run.json", report);
}

static Report *both(const char *name, Report *first, Report *second) {
    return sample_reread(name, SAMPLE_MERGE(first, second));
}

static void expect_counted_once(Report *merged, uint32_t bots, const char *note) {
    assert_int_equal(merged->requested, bots);
    assert_near(merged->playing, bots, 0);
    assert_near(sample_figure(merged, "rtt_ms.count"), 10 * bots, 0);
    assert_near(second_value(&merged->series.seconds[0], "bots"), bots, 0);
    assert_contains(sample_judge(merged, NULL).findings[0].text, note);
    report_destroy(merged);
}

TEST(a_run_counts_once_however_it_is_given) {
    expect_counted_once(SAMPLE_MERGE(run(1), run(1)), 1, "run.json is already in another");
    expect_counted_once(SAMPLE_MERGE(both("all.json", run(1), run(2)), run(1)), 3, "run.json is");
    expect_counted_once(SAMPLE_MERGE(run(1), run(4), run(2), both("all.json", run(1), run(2))), 7,
                        "run.json and 1 more");
    expect_counted_once(
        SAMPLE_MERGE(run(1), both("outer.json", both("inner.json", run(1), run(2)), run(4))), 7,
        "run.json is");
}

TEST(reports_that_share_only_some_runs_are_refused) {
    Report *parts[] = {both("a.json", run(1), run(2)), both("b.json", run(2), run(4))};
    Report *merged = report_create();
    Error error;
    assert_false(merge_reports(merged, parts, 2, &error));
    assert_contains(error.message, "a.json and b.json share some of their runs");
    report_destroy(merged);
    report_destroy(parts[0]);
    report_destroy(parts[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merging_gives_exactly_what_one_machine_would_have_counted),
        cmocka_unit_test(percentiles_are_not_averaged_and_rates_are_weighted),
        cmocka_unit_test(a_healthy_machine_cannot_hide_a_troubled_one),
        cmocka_unit_test(runs_that_did_not_overlap_are_pointed_out),
        cmocka_unit_test(a_damaged_field_is_named),
        cmocka_unit_test(what_is_no_report_at_all_is_refused),
        cmocka_unit_test(a_report_saved_again_by_an_editor_reads_the_same),
        cmocka_unit_test(any_digit_may_change_and_the_result_is_a_refusal_or_a_page),
        cmocka_unit_test(text_from_elsewhere_stays_text),
        cmocka_unit_test(the_page_of_a_long_run_stays_small_and_keeps_its_worst_second),
        cmocka_unit_test(a_run_counts_once_however_it_is_given),
        cmocka_unit_test(reports_that_share_only_some_runs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
