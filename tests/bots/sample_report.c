#include "tests/bots/sample_report.h"

#include "base/memory.h"
#include "client/bots/report/merge.h"
#include "platform/clock.h"
#include "tests/support/test.h"

enum { SECONDS = 10, STARTED_UNIX_S = 1800000000 };

static void count_one_second(Metrics *metrics, uint64_t bots, double rtt_ms) {
    metrics->counters[COUNTER_PLAYED_US] = bots * US_PER_S;
    metrics->counters[COUNTER_PLAYED_DOWN_BYTES] = bots * bots * 100;
    metrics->counters[COUNTER_SNAPSHOTS] = bots * 30;
    metrics->counters[COUNTER_SERVER_TICKS] = bots * 60;
    metrics->counters[COUNTER_SERVER_TICKS_US] = bots * US_PER_S;
    metrics->counters[COUNTER_ELAPSED_US] = US_PER_S;
    metrics->counters[FIRST_ACTIVITY_COUNTER + ACTIVITY_IN_ROUND] = bots * US_PER_S;
    metrics->counters[COUNTER_INPUTS] = bots * 60;
    metrics->counters[COUNTER_KILLS] = bots;
    for (uint64_t i = 0; i < bots; i++) {
        histogram_add(&metrics->distributions[MEASURE_RTT_MS], rtt_ms);
        histogram_add(&metrics->distributions[MEASURE_SERVER_TICK_MS], 2);
    }
}

Report *sample_report(uint32_t bots, double rtt_ms) {
    Report *report = report_create();
    report->requested = bots;
    report->playing = bots;
    report->started_unix_s = STARTED_UNIX_S;
    report->measured_s = SECONDS;
    report->measured_from_unix_s = STARTED_UNIX_S;
    report->measured_until_unix_s = STARTED_UNIX_S + SECONDS;
    report->generator_load = 0.2;
    report->generator_late_share = 0;
    report->metrics.counters[COUNTER_JOINED] = bots;
    Metrics *metrics = memory_alloc(1, sizeof *metrics);
    count_one_second(metrics, bots, rtt_ms);
    for (int64_t i = 0; i < SECONDS; i++) {
        const Second second = second_create(STARTED_UNIX_S + i, true, bots, metrics);
        series_append(&report->series, &second);
        metrics_add(&report->metrics, metrics);
    }
    free(metrics);
    return report;
}

void sample_fail_bots(Report *report, uint32_t failure, uint32_t count, bool had_joined) {
    report->metrics.failures[failure] += count;
    report->metrics.counters[COUNTER_DROPPED] += had_joined ? count : 0;
    report->metrics.counters[COUNTER_JOINED] -= had_joined ? 0 : count;
}

Report *sample_spend(Report *report, Activity activity, double share) {
    uint64_t *spent_us = &report->metrics.counters[FIRST_ACTIVITY_COUNTER];
    spent_us[activity] = (uint64_t)((double)spent_us[ACTIVITY_IN_ROUND] * share);
    spent_us[ACTIVITY_IN_ROUND] -= spent_us[activity];
    report->playing = metrics_playing(&report->metrics);
    return report;
}

Conditions sample_conditions(const char *condition) {
    Conditions conditions = {0};
    Error error;
    require(condition == NULL || conditions_add(&conditions, condition, &error));
    return conditions;
}

Verdict sample_judge(const Report *report, const char *condition) {
    const Conditions conditions = sample_conditions(condition);
    Verdict verdict;
    verdict_judge(&verdict, report, &conditions);
    return verdict;
}

char *sample_text(void (*writer)(FILE *, const Report *, const Verdict *), const Report *report) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    require(file != NULL);
    const Verdict verdict = sample_judge(report, NULL);
    writer(file, report, &verdict);
    require(fclose(file) == 0);
    return text;
}

Report *sample_reread(const char *name, Report *report) {
    char *text = sample_text(report_write_json, report);
    Error error;
    Report *read = report_read_json(name, text, strlen(text), &error);
    if (read == NULL) {
        fail_msg("%s", error.message);
        abort();
    }
    free(text);
    report_destroy(report);
    return read;
}

Report *sample_merge(Report *const *reports) {
    uint32_t count = 0;
    while (reports[count] != NULL) {
        count++;
    }
    Report *merged = report_create();
    Error error;
    require(merge_reports(merged, reports, count, &error));
    for (uint32_t i = 0; i < count; i++) {
        report_destroy(reports[i]);
    }
    return merged;
}

double sample_figure(const Report *report, const char *name) {
    const Figures figures = report_figures(report);
    return figures_value(&figures, name);
}
