#include "client/bots/report/verdict.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "client/bots/report/comparison.h"
#include "client/bots/report/participation.h"

enum { MIN_TICKS_PER_S = 59, FULL_SNAPSHOTS_PER_S = 30, STALL_MS = 1000 };

// Beyond either of these the bots no longer apply the load that was asked for.
static const double OVERLOADED_LOAD = 0.95;
static const double OVERLOADED_LATE_SHARE = 0.05;
// A tester that is late below this load is not held up by its own work.
static const double MOSTLY_IDLE_LOAD = 0.25;
// Beyond this the tester's lateness reaches into the 99th percentiles.
static const double STRAINED_LATE_SHARE = 0.01;

typedef struct {
    Verdict *verdict;
    const Report *report;
    Figures figures;
    bool overloaded, strained;
    double tester_stall_ms; // the longest that it kept a bot waiting
} Judge;

void verdict_add_finding(Verdict *verdict, Grade grade, const char *format, ...) {
    uint32_t place = 0;
    while (place < verdict->finding_count && verdict->findings[place].grade >= grade) {
        place++;
    }
    if (place == MAX_FINDINGS) {
        return;
    }
    verdict->finding_count = min_uint(verdict->finding_count + 1, MAX_FINDINGS);
    Finding *finding = &verdict->findings[place];
    memmove(finding + 1, finding, (verdict->finding_count - 1 - place) * sizeof *finding);
    finding->grade = grade;
    verdict->grade = verdict->findings[0].grade;

    char text[2 * SENTENCE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_copy(finding->text, sizeof finding->text, text);
}

static Grade blame(bool tester_may_be_the_cause) {
    return tester_may_be_the_cause ? GRADE_INCONCLUSIVE : GRADE_FAIL;
}

static void judge_tester(const Judge *judge) {
    if (judge->overloaded) {
        verdict_add_finding(
            judge->verdict, GRADE_INCONCLUSIVE,
            "The tester itself could not keep up: it was %.0f%% busy and late for %.1f%% of its "
            "work. %s",
            100 * fmax(judge->report->generator_load, 0),
            100 * fmax(judge->report->generator_late_share, 0),
            judge->report->generator_load < MOSTLY_IDLE_LOAD
                ? "Other programs held it up; run it on a quieter machine."
                : "Give it more cores or machines, or fewer bots.");
    } else if (judge->strained && judge->report->metrics.counters[COUNTER_JOINED] > 0) {
        verdict_add_finding(
            judge->verdict, GRADE_PASS,
            "The tester was late for %.1f%% of its work, which adds to the higher percentiles.",
            100 * judge->report->generator_late_share);
    }
}

static bool tester_may_cause(const Judge *judge, uint32_t failure) {
    switch (failure) {
    case FAILURE_NO_SOCKET:
        return true;
    case FAILURE_NOT_TRIED: // it follows from other failures, which carry the blame
        return metrics_failures(&judge->report->metrics) > judge->report->metrics.failures[failure];
    case FAILURE_STUCK_LOADING:
    case FAILURE_INPUT_IGNORED:
    case REASON_NO_ANSWER:
    case REASON_TIMED_OUT:
    case REASON_JOIN_TOO_SLOW:
    case REASON_BACKLOG:
    case REASON_FLOODING:
        return judge->tester_stall_ms >= STALL_MS;
    default:
        return false;
    }
}

static void judge_bots(const Judge *judge) {
    const Report *report = judge->report;
    const Metrics *metrics = &report->metrics;
    for (uint32_t failure = 0; failure < FAILURE_COUNT; failure++) {
        if (metrics->failures[failure] > 0) {
            const bool doubted = tester_may_cause(judge, failure);
            verdict_add_finding(
                judge->verdict, blame(doubted), "%" PRIu64 " of %" PRIu64 " bots failed (%s): %s",
                metrics->failures[failure], report->requested, failure_name(failure),
                doubted && failure < REASON_COUNT
                    ? "The tester itself was held up for over a second, which may be why."
                    : failure_sentence(failure));
        }
    }
    const uint64_t joined = metrics->counters[COUNTER_JOINED];
    const uint64_t dropped = metrics->counters[COUNTER_DROPPED];
    if (report->interrupted) {
        verdict_add_finding(judge->verdict, GRADE_FAIL, "The run was interrupted before its end.");
    } else if (metrics_failures(metrics) == 0 && (joined < report->requested || dropped > 0)) {
        verdict_add_finding(judge->verdict, GRADE_FAIL,
                            "%" PRIu64 " of %" PRIu64 " bots joined, and %" PRIu64 " dropped.",
                            joined, report->requested, dropped);
    }
    if (metrics->counters[COUNTER_DESYNCS] > 0) {
        verdict_add_finding(judge->verdict, GRADE_FAIL,
                            "Snapshots did not decode to what the server meant (desyncs: %" PRIu64
                            ").",
                            metrics->counters[COUNTER_DESYNCS]);
    }
}

// An overloaded tester may be taking the server's processor, so then the pace proves nothing.
static void judge_pace(const Judge *judge) {
    const double gap_ms = judge->report->metrics.distributions[MEASURE_SNAPSHOT_GAP_MS].max;
    const bool stalled = gap_ms - judge->tester_stall_ms >= STALL_MS;
    if (stalled) {
        verdict_add_finding(judge->verdict, GRADE_FAIL,
                            "The server or the network stalled: a bot had no snapshot for %.1f s.",
                            gap_ms / 1000);
    }
    const double ticks_per_s = figures_value(&judge->figures, "server_ticks_per_s");
    if (ticks_per_s < MIN_TICKS_PER_S && (stalled || !judge->overloaded)) {
        verdict_add_finding(judge->verdict, GRADE_FAIL,
                            "The server fell behind: it ran %.1f ticks a second, and needs %d.",
                            floor(ticks_per_s * 10) / 10, MIN_TICKS_PER_S);
    } else if (isnan(ticks_per_s) && judge->verdict->grade == GRADE_PASS) {
        verdict_add_finding(judge->verdict, GRADE_FAIL,
                            "No server ticks were seen in the measured window.");
    }
}

// A server under strain keeps its ticks by sending less often, which a bare pass would hide.
static void note_snapshot_rate(const Judge *judge) {
    const double unused_percent = figures_value(&judge->figures, "loss_percent") +
                                  fmax(figures_value(&judge->figures, "reordered_percent"), 0);
    const double sent_per_s =
        figures_value(&judge->figures, "snapshots_per_s") / (1 - unused_percent / 100);
    if (judge->verdict->grade == GRADE_PASS && sent_per_s < 0.9 * FULL_SNAPSHOTS_PER_S) {
        verdict_add_finding(
            judge->verdict, GRADE_PASS,
            "The server sent only %.0f of its usual %d snapshots a second, as it does when "
            "overloaded. To fail on that, require 'snapshots_per_s>=29'.",
            sent_per_s, FULL_SNAPSHOTS_PER_S);
    }
}

static void add_missed_condition(const Judge *judge, const Check *check, bool is_timed) {
    const Report *report = judge->report;
    const Condition *condition = &check->condition;
    bool doubted = judge->overloaded || (judge->strained && is_timed);
    const char *caveat = doubted ? ", but the tester's own lateness may be why" : "";
    if (condition_is_on_limit(condition) && !condition->if_below &&
        check->value <= check->threshold) {
        const Step *gave_way = report_gave_way(report);
        if (gave_way == NULL && report->step_count > 0 && !report->interrupted) {
            caveat = ", but no more were tried; raise --count";
        } else if (gave_way != NULL && gave_way->grade == GRADE_INCONCLUSIVE) {
            doubted = true;
            caveat = ", but the tester gave way before the server did";
        }
    }
    char before[64] = "";
    if (condition->is_relative) {
        snprintf(before, sizeof before, ", against the baseline's %.6g",
                 figures_value(&report->baseline->stated, condition->field));
    }
    verdict_add_finding(judge->verdict, blame(doubted), "%s does not hold: it is %.6g%s%s.",
                        condition->text, check->value, before, caveat);
}

static void judge_condition(const Judge *judge, const Condition *condition) {
    const Figure *figure = figures_find(&judge->figures, condition->field);
    const double threshold = condition_threshold(condition, judge->report->baseline);
    Verdict *verdict = judge->verdict;
    Check *check = &verdict->checks[verdict->check_count++];
    *check = (Check){*condition, figure->value, threshold,
                     condition_holds(condition, figure->value, threshold)};
    if (isnan(figure->value)) {
        const bool untried = judge->report->metrics.failures[FAILURE_NO_SOCKET] > 0;
        verdict_add_finding(verdict, blame(judge->overloaded || untried),
                            "%s does not hold: it has no samples.", condition->text);
    } else if (!check->holds) {
        add_missed_condition(judge, check, figure->timed);
    }
}

static void judge_parts(const Judge *judge) {
    const Report *report = judge->report;
    for (const Part *part = report->parts; part < report->parts + report->part_count; part++) {
        if (part->grade != GRADE_PASS) {
            verdict_add_finding(judge->verdict, part->grade, "%s: %s", part->file, part->cause);
        }
    }
    if (report->repeat_count == 1) {
        verdict_add_finding(judge->verdict, GRADE_PASS,
                            "%s is already in another of the files, and is counted once.",
                            report->first_repeat);
    } else if (report->repeat_count > 1) {
        verdict_add_finding(judge->verdict, GRADE_PASS,
                            "%s and %" PRIu32
                            " more are already in other files, and are counted once.",
                            report->first_repeat, report->repeat_count - 1);
    }
    const double shared_s = fmax(report->measured_until_unix_s - report->measured_from_unix_s, 0);
    if (report->run_count > 1 && shared_s < report->measured_s / 2) {
        verdict_add_finding(
            judge->verdict, GRADE_PASS,
            "The runs shared only %.1f s, so their bots were not all playing at once. Start them "
            "together with --start-at.",
            shared_s);
    }
}

// The report's figures are those of the last step that held, if one did.
static void judge_search(const Judge *judge) {
    const Step *step = report_gave_way(judge->report);
    if (step != NULL && step->bots != judge->report->requested) {
        verdict_add_finding(judge->verdict, step->grade == GRADE_FAIL ? GRADE_PASS : step->grade,
                            "What gave way at %" PRIu32 " bots: %s", step->bots, step->cause);
    }
}

static void write_pass_headline(char out[SENTENCE_BYTES], const Report *report) {
    const bool is_short = participation_is_short(report);
    const NumberText playing = participation_playing_text(report);
    const NumberText seconds = number_text(round(report->measured_s * 10) / 10);
    char caveat[96] = "";
    if (is_short) {
        snprintf(caveat, sizeof caveat, ", but on average only %s were playing", playing.text);
    }
    if (report->run_count > 1) {
        snprintf(out, SENTENCE_BYTES,
                 "All %" PRIu32 " runs passed, with %" PRIu64 " bots between them%s.",
                 report->run_count, report->requested, caveat);
    } else if (report_limit(report) > 0) {
        snprintf(out, SENTENCE_BYTES, "The largest count that held is %" PRIu32 "%s%s.",
                 report_limit(report),
                 report_gave_way(report) ? "" : ", which is the most that was tried", caveat);
    } else if (is_short) {
        snprintf(out, SENTENCE_BYTES,
                 "The server held an average of %s playing bots for %s s, of the %" PRIu64
                 " asked for.",
                 playing.text, seconds.text, report->requested);
    } else {
        snprintf(out, SENTENCE_BYTES, "The server held %" PRIu64 " bot%s for %s s.",
                 report->requested, report->requested == 1 ? "" : "s", seconds.text);
    }
}

static bool only_limit_fails(const Verdict *verdict) {
    uint32_t missed = 0;
    for (uint32_t i = 0; i < verdict->check_count; i++) {
        missed += !verdict->checks[i].holds && condition_is_on_limit(&verdict->checks[i].condition);
    }
    return missed == verdict->finding_count || verdict->findings[missed].grade == GRADE_PASS;
}

static void write_headline(Verdict *verdict, const Report *report) {
    char *out = verdict->headline;
    const uint32_t limit = report_limit(report);
    if (verdict->grade == GRADE_FAIL && only_limit_fails(verdict)) {
        snprintf(out, SENTENCE_BYTES,
                 "The largest count that held is %" PRIu32 ", which is not what was required.",
                 limit);
    } else if (verdict->grade == GRADE_FAIL) {
        snprintf(out, SENTENCE_BYTES, "The run with %" PRIu64 " bot%s failed.", report->requested,
                 report->requested == 1 ? "" : "s");
    } else if (verdict->grade == GRADE_INCONCLUSIVE && limit > 0) {
        snprintf(out, SENTENCE_BYTES,
                 "The server holds at least %" PRIu32 " bots; then the tester was the bottleneck.",
                 limit);
    } else if (verdict->grade == GRADE_INCONCLUSIVE) {
        snprintf(out, SENTENCE_BYTES,
                 "The tester was the bottleneck, so the server is not judged.");
    } else {
        write_pass_headline(out, report);
    }
}

void verdict_judge(Verdict *verdict, const Report *report, const Conditions *conditions) {
    memset(verdict, 0, sizeof *verdict);
    const Judge judge = {
        .verdict = verdict,
        .report = report,
        .figures = report_figures(report),
        .overloaded = report->generator_load > OVERLOADED_LOAD ||
                      report->generator_late_share > OVERLOADED_LATE_SHARE,
        .strained = report->generator_late_share > STRAINED_LATE_SHARE,
        .tester_stall_ms = report->metrics.distributions[MEASURE_GENERATOR_LATE_MS].max,
    };
    judge_tester(&judge);
    judge_bots(&judge);
    judge_pace(&judge);
    participation_judge(verdict, report, judge.overloaded);
    note_snapshot_rate(&judge);
    for (uint32_t i = 0; i < conditions->count; i++) {
        judge_condition(&judge, &conditions->items[i]);
    }
    judge_parts(&judge);
    judge_search(&judge);
    comparison_judge(verdict, report);
    write_headline(verdict, report);
}

const char *verdict_cause(const Verdict *verdict) {
    return verdict->grade == GRADE_PASS ? "" : verdict->findings[0].text;
}

ExitCode verdict_exit_code(const Verdict *verdict) {
    static const ExitCode codes[GRADE_COUNT] = {EXIT_OK, EXIT_INCONCLUSIVE, EXIT_FAILED};
    return codes[verdict->grade];
}

bool verdict_is_breakdown(const Verdict *verdict, const Report *report) {
    const uint64_t *counters = report->metrics.counters;
    return verdict->grade == GRADE_FAIL &&
           (counters[COUNTER_DESYNCS] > 0 || participation_was_prevented(report) ||
            counters[COUNTER_DROPPED] >= counters[COUNTER_JOINED]);
}
