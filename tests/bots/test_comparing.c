// --baseline, conditions on the limit, and what a merge keeps of each machine.
#include <jansson.h>

#include "base/memory.h"
#include "client/bots/report/html.h"
#include "client/bots/report/limit_search.h"
#include "client/bots/report/summary.h"
#include "tests/bots/load_test.h"
#include "tests/bots/sample_report.h"
#include "tests/support/test.h"

#define RELEASE SORTIE_SOURCE_DIR "/tests/release/e52843f/"

static const char released_path[] = RELEASE "bots-report.json";

// Destroys the original.
static Report *as_baseline(Report *report) {
    char *text = sample_text(report_write_json, report);
    Report *baseline = report_read_baseline("<old>.json", text, strlen(text), &(Error){0});
    require(baseline != NULL);
    free(text);
    report_destroy(report);
    return baseline;
}

// Steps of 8 bots, each with a round trip of as many ms, until one is too slow or `most` held.
static Report *search(const char *condition, uint32_t most) {
    Conditions conditions = sample_conditions(condition);
    require(conditions_add(&conditions, "limit>=1000", &(Error){0})); // which must stop no step
    Report *result = report_create();
    result->plan.find_limit = true;
    bool go_on = true;
    for (uint32_t bots = 8; go_on && bots <= most; bots += 8) {
        Report *step = sample_report(bots, bots);
        go_on = limit_search_add_step(result, step, &conditions);
        report_destroy(step);
    }
    return result;
}

static void expect(const Report *report, const char *condition, Grade grade, const char *finding) {
    const Verdict verdict = sample_judge(report, condition);
    assert_int_equal(verdict.grade, grade);
    assert_contains(verdict.findings[0].text, finding);
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

TEST(a_condition_may_end_in_a_multiple_of_the_baseline) {
    Report *baseline = as_baseline(sample_report(10, 100));
    Report *report = sample_report(10, 110);
    report->baseline = baseline;
    for (const char *const *holding =
             ARGS("rtt_ms.p99<1.2*baseline", "rtt_ms.p99 == 1.1 * baseline ", "rtt_ms.p99>baseline",
                  "joined>=baseline", "desyncs<=2*baseline", "rtt_ms.p99==0.11s",
                  "rtt_ms.max<111ms", "measured_s<1m");
         *holding != NULL; holding++) {
        const Verdict verdict = sample_judge(report, *holding);
        assert_true(verdict.checks[0].holds);
        assert_int_equal(verdict.finding_count, 0);
    }
    expect(report, "rtt_ms.p99<1.1*baseline", GRADE_FAIL,
           "rtt_ms.p99<1.1*baseline does not hold: it is 110, against the baseline's 100.");
    expect(report, "rtt_ms.p99<=baseline", GRADE_FAIL, "rtt_ms.p99<=baseline does not hold");
    for (const char *const *bad =
             ARGS("joined<2baseline", "joined<*baseline", "joined<2*", "joined<baseline*2",
                  "joined<baselines", "joined<inf*baseline", "joined<5m", "rtt_ms.count<5s");
         *bad != NULL; bad++) {
        Error error;
        assert_false(conditions_add(&(Conditions){0}, *bad, &error));
        assert_contains(error.message, "baseline or N*baseline");
    }
    report_destroy(report);
    report_destroy(baseline);
}

TEST(the_summary_the_page_and_the_json_show_the_same_change) {
    Report *baseline = as_baseline(sample_report(10, 100));
    Report *report = sample_report(10, 150);
    report->baseline = baseline;
    report->metrics.counters[COUNTER_PLAYED_DOWN_BYTES] /= 2;
    report->metrics.counters[COUNTER_SERVER_TICKS] -= 50;
    char *summary = sample_text(summary_write, report);
    assert_contains(summary, "  rtt_ms.p99                 100       150      +50%  worse\n");
    assert_contains(summary, "  down_bytes_per_s          1000       500      -50%  better\n");
    assert_contains(summary, "  server_ticks_per_s          60      59.5       -1%\n");
    char *page = sample_text(html_write, report);
    assert_contains(page, "<span class='change worse'>+50%, was 100</span>");
    assert_contains(page, "<td class='number better'>-50%</td>");
    assert_contains(page, "<path class='line1 baseline' d='M");
    assert_contains(page, "&#60;old&#62;.json");
    assert_null(strstr(page, "<old>"));
    char *json = sample_text(report_write_json, report);
    json_t *root = json_loads(json, 0, NULL);
    double before_ms = 0;
    require(json_unpack(root, "{s{s{sF}}}", "baseline", "rtt_ms", "p99", &before_ms) == 0);
    assert_near(before_ms, 100, 0);
    json_decref(root);
    free(json);
    free(page);
    free(summary);
    report_destroy(report);
    report_destroy(baseline);
}

static void expect_note(Report *report, Report *earlier, const char *note) {
    Report *baseline = as_baseline(earlier);
    report->baseline = baseline;
    expect(report, NULL, GRADE_PASS, note);
    report_destroy(report);
    report_destroy(baseline);
}

static Report *described(const char *description, BotSkill skill) {
    Report *report = sample_report(10, 20);
    report_set_load(report, description, skill);
    return report;
}

TEST(a_baseline_that_is_unlike_the_run_or_unsound_is_pointed_out) {
    expect_note(sample_report(10, 20), sample_report(2, 20), "10 bots, and the baseline's for 2.");
    expect_note(described("a:1 \"New\", coop on cave", SKILL_HARD),
                described("b:2 \"Old\", coop on cave; holding fire", SKILL_NORMAL),
                "this is \"coop on cave; bot skill hard\", and the baseline is \"coop on cave; "
                "holding fire\"");
    Report *longer = sample_report(10, 20);
    longer->measured_s = 60;
    expect_note(sample_report(10, 20), longer, "for 10.0 s, and the baseline for 60.0 s");
    Report *cut_short = sample_report(10, 20);
    cut_short->interrupted = true;
    expect_note(sample_report(10, 20), cut_short, "own verdict was fail: The run was interrupted");
}

TEST(the_limit_is_judged_when_the_search_has_ended) {
    Report *report = search("rtt_ms.p99<30", 100);
    expect(report, "limit>=24", GRADE_PASS, "What gave way at 32 bots");
    expect(report, "limit>24", GRADE_FAIL, "limit>24 does not hold: it is 24.");
    assert_contains(sample_judge(report, "limit>24").headline,
                    "24, which is not what was required");
    Report *baseline = as_baseline(search("rtt_ms.p99<45", 100));
    report->baseline = baseline;
    expect(report, "limit>=0.6*baseline", GRADE_PASS, "What gave way");
    expect(report, "limit>=0.9*baseline", GRADE_FAIL, "it is 24, against the baseline's 40.");
    report->steps[3].grade = GRADE_INCONCLUSIVE;
    expect(report, "limit>=baseline", GRADE_INCONCLUSIVE, "the tester gave way");
    report_destroy(report);
    report_destroy(baseline);

    report = search(NULL, 16);
    expect(report, "limit>=17", GRADE_FAIL, "raise --count");
    report_destroy(report);
}

TEST(a_search_charts_each_step_and_still_does_when_it_is_read_again) {
    Report *report = SAMPLE_MERGE(sample_reread("search.json", search("rtt_ms.p99<30", 100)));
    assert_near(sample_figure(report, "limit"), 24, 0);
    char *page = sample_text(html_write, report);
    const char *chart = strstr(page, "Round trip against bots");
    require(chart != NULL);
    *strstr(chart, "</svg>") = '\0';
    assert_int_equal(count_of(chart, "<circle class='line1'"), 4);
    assert_contains(chart, "cx='326.5' cy='35.6'"); // 32 ms of 40, at the last step
    assert_contains(chart, "<rect class='beyond'");
    free(page);
    report_destroy(report);
}

TEST(each_machines_figures_survive_a_merge_of_merges) {
    Report *both = SAMPLE_MERGE(sample_reread("east.json", sample_report(3, 77)),
                                sample_reread("west.json", sample_report(4, 123)));
    Report *all = SAMPLE_MERGE(sample_reread("both.json", both),
                               sample_reread("north.json", sample_report(5, 456)));
    char *page = sample_text(html_write, all);
    assert_contains(page, "east.json</code></td><td class='number'>3</td><td class='number'>77<");
    assert_contains(page, "west.json</code></td><td class='number'>4</td><td class='number'>123<");
    assert_contains(page, "north.json</code></td><td class='number'>5</td><td class='number'>456<");
    char *summary = sample_text(summary_write, all);
    assert_contains(summary, "\n      4         123  ");
    free(summary);
    free(page);
    report_destroy(all);
}

static TestPath write_report(const TestPath *folder, const char *name, Report *report) {
    char *text = sample_text(report_write_json, report);
    const TestPath path = scratch_write(folder, name, text, strlen(text));
    free(text);
    report_destroy(report);
    return path;
}

static void expect_exit(const char *const *arguments, ExitCode code, const char *text) {
    Process bots = process_start(arguments);
    assert_int_equal(process_wait(&bots), code);
    assert_contains(code == EXIT_BAD_USAGE ? bots.err : bots.out, text);
    process_destroy(&bots);
}

TEST(a_stored_report_is_compared_with_one_from_the_release) {
    const TestPath folder = scratch_create();
    const TestPath now =
        write_report(&folder, "now.json", described("a:1 \"b\", ctf on cave", SKILL_NORMAL));
#define COMPARE(...) ARGS("sortie-bots", "--merge", now.text, "--baseline", __VA_ARGS__)
    expect_exit(COMPARE(released_path, "--require", "rtt_ms.p99<1.2*baseline"), EXIT_OK,
                "holds  rtt_ms.p99<1.2*baseline (20 against 20.6)");
    expect_exit(COMPARE(released_path, "--require", "rtt_ms.p99<1.1*baseline"), EXIT_FAILED,
                "this is \"ctf on cave\", and the baseline is \"coop on frontier\"");
    expect_exit(COMPARE(now.text), EXIT_OK, "compared with itself");
    expect_exit(COMPARE(released_path, "--require", "limit>1"), EXIT_BAD_USAGE, "--find-limit");
    scratch_remove(&folder);
}

TEST(a_baseline_that_will_not_do_is_refused_before_the_run) {
    const TestPath folder = scratch_create();
    const TestPath old = write_report(&folder, "old.json", sample_report(1, 20));
    const TestPath missing = scratch_path(&folder, "missing.json");
    const TestPath page = scratch_write(&folder, "old.html", "<!DOCTYPE html>", 15);
    const TestPath cut = scratch_write(&folder, "cut.json", "{\"format\": ", 11);
    const char *const cases[][4] = {
        {missing.text, "--seed", "1", "missing.json"},
        {page.text, "--seed", "1", "old.html: the file is a page"},
        {cut.text, "--seed", "1", "cut.json: line 1 is not valid JSON"},
        {RELEASE "server-report.json", "--seed", "1", "sortie-bots did not write this"},
        {old.text, "--report", old.text, "--report would overwrite"},
        {old.text, "--html", old.text, "--html would overwrite"},
        {old.text, "--require", "own_error_px.p99<baseline", "has no own_error_px.p99"},
        {released_path, "--require", "playing>=baseline", "has no playing"},
        {released_path, "--find-limit", "--require=limit>=baseline", "has no limit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_exit(
            ARGS("sortie-bots", "127.0.0.1", "--baseline", cases[i][0], cases[i][1], cases[i][2]),
            EXIT_BAD_USAGE, cases[i][3]);
    }
    scratch_remove(&folder);
}

TEST(each_step_of_a_real_search_is_held_to_the_baseline) {
    TestServer server = test_server_start(ARGS("--password", "open sesame"));
    LoadTest test = load_test_start(
        server.port, ARGS("--find-limit", "--step", "1", "--duration", "500ms", "--baseline",
                          released_path, "--require", "requested>baseline", "--require", "limit>=1",
                          "--password", "open sesame"));
    assert_int_not_equal(load_test_wait(&test), EXIT_OK);
    assert_near(load_test_figure(&test, "limit"), 0, 0);
    assert_near(load_test_figure(&test, "joined"), 1, 0);
    assert_contains(test.process.out, "requested>baseline does not hold: it is 1, against the");
    char *json = json_dumps(test.report, 0);
    assert_null(strstr(json, "sesame"));
    free(json);
    load_test_destroy(&test);
    process_destroy(&server.process);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_condition_may_end_in_a_multiple_of_the_baseline),
        cmocka_unit_test(the_summary_the_page_and_the_json_show_the_same_change),
        cmocka_unit_test(a_baseline_that_is_unlike_the_run_or_unsound_is_pointed_out),
        cmocka_unit_test(the_limit_is_judged_when_the_search_has_ended),
        cmocka_unit_test(a_search_charts_each_step_and_still_does_when_it_is_read_again),
        cmocka_unit_test(each_machines_figures_survive_a_merge_of_merges),
        cmocka_unit_test(a_stored_report_is_compared_with_one_from_the_release),
        cmocka_unit_test(a_baseline_that_will_not_do_is_refused_before_the_run),
        cmocka_unit_test(each_step_of_a_real_search_is_held_to_the_baseline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
