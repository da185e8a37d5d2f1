#include "client/bots/report/report.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

const char *const grade_names[GRADE_COUNT] = {"pass", "inconclusive", "fail"};

const KeyFigure key_figures[KEY_FIGURE_COUNT] = {
    {"rtt_ms.p50", "Round trip p50, ms", false},
    {"rtt_ms.p99", "Round trip p99, ms", true},
    {"server_tick_ms.p99", "Server tick p99, ms", true},
    {"server_ticks_per_s", "Ticks a second", true},
    {"snapshots_per_s", "Snapshots a second", true},
    {"down_bytes_per_s", "Bytes down a second", false},
    {"loss_percent", "Snapshots lost, %", false},
    {"generator_load", "Tester's load", true},
    {"playing", "Playing", true},
    {"input_loss_percent", "Inputs lost, %", true},
};

size_t key_figure_index(const char *name) {
    size_t i = 0;
    while (strcmp(key_figures[i].name, name) != 0) {
        i++;
        assert(i < KEY_FIGURE_COUNT);
    }
    return i;
}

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
        free(report->runs);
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
    figures_add(&figures, LIMIT_FIELD,
                report->plan.find_limit ? (double)report_limit(report) : (double)NAN, false);
    figures_add_metrics(&figures, &report->metrics);
    return figures;
}

void report_key_figures(const Report *report, double figures[KEY_FIGURE_COUNT]) {
    const Figures all = report_figures(report);
    for (size_t i = 0; i < KEY_FIGURE_COUNT; i++) {
        figures[i] = figures_value(&all, key_figures[i].name);
    }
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

void report_add_runs(Report *report, const Part *runs, uint32_t count) {
    report->runs = memory_resize(report->runs, report->run_count + count, sizeof *runs);
    memcpy(report->runs + report->run_count, runs, count * sizeof *runs);
    report->run_count += count;
}

// The description is the only place where a report from version 0.1.0 has the mode and the map.
void report_set_load(Report *report, const char *description, BotSkill skill) {
    const char *name_end = strrchr(description, '"');
    char line[2 * SENTENCE_BYTES] = "";
    if (name_end != NULL) {
        const bool is_usual = skill == SKILL_NORMAL;
        snprintf(line, sizeof line, "%s%s%s", name_end + strspn(name_end, "\", "),
                 is_usual ? "" : "; bot skill ", is_usual ? "" : bot_skill_names[skill]);
    }
    text_copy(report->load, sizeof report->load, line);
}

uint32_t report_limit(const Report *report) {
    const uint32_t held = report->step_count - (report_gave_way(report) != NULL);
    return held > 0 ? report->steps[held - 1].bots : 0;
}

const Step *report_gave_way(const Report *report) {
    const Step *last = report->step_count > 0 ? &report->steps[report->step_count - 1] : NULL;
    return last != NULL && last->grade != GRADE_PASS ? last : NULL;
}
