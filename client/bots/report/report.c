#include "client/bots/report/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

const char *const grade_names[GRADE_COUNT] = {"pass", "inconclusive", "fail"};

const char *const step_figure_names[STEP_FIGURE_COUNT] = {
    "rtt_ms.p99", "server_tick_ms.p99", "server_ticks_per_s", "snapshots_per_s", "generator_load",
    "playing",    "input_loss_percent"};

Report *report_create(void) {
    Report *report = memory_alloc(1, sizeof *report);
    uint64_t id = 0;
    auth_random(&id, sizeof id);
    snprintf(report->id, sizeof report->id, "%016" PRIx64, id);
    report->generator_load = (double)NAN;
    report->generator_late_share = (double)NAN;
    return report;
}

void report_destroy(Report *report) {
    if (report != NULL) {
        series_destroy(&report->series);
        free(report);
    }
}

Figures report_figures(const Report *report) {
    Figures figures = {0};
    figures_add(&figures, "measured_s", report->measured_s, false);
    figures_add(&figures, "generator_load", report->generator_load, false);
    figures_add(&figures, "generator_late_share", report->generator_late_share, false);
    figures_add(&figures, "requested", (double)report->requested, false);
    figures_add(&figures, "playing", report->playing, false);
    figures_add_metrics(&figures, &report->metrics);
    return figures;
}

void report_take_figures(Report *into, const Report *other) {
    into->requested = other->requested;
    into->playing = other->playing;
    into->interrupted = other->interrupted;
    into->measured_s = other->measured_s;
    into->measured_from_unix_s = other->measured_from_unix_s;
    into->measured_until_unix_s = other->measured_until_unix_s;
    into->generator_load = other->generator_load;
    into->generator_late_share = other->generator_late_share;
    into->metrics = other->metrics;
}

uint32_t report_limit(const Report *report) {
    const uint32_t held = report->step_count - (report_gave_way(report) != NULL);
    return held > 0 ? report->steps[held - 1].bots : 0;
}

const Step *report_gave_way(const Report *report) {
    const Step *last = report->step_count > 0 ? &report->steps[report->step_count - 1] : NULL;
    return last != NULL && last->grade != GRADE_PASS ? last : NULL;
}
