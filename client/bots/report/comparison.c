#include "client/bots/report/comparison.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

const char *const trend_names[TREND_COUNT] = {"", "better", "worse"};

typedef enum { LOWER_IS_BETTER, HIGHER_IS_BETTER, NEITHER_IS_BETTER } Direction;

// A change is a trend if it is over both `noise`, and `noise_share` of the baseline's value.
typedef struct {
    const char *field, *label;
    Direction direction;
    double noise, noise_share;
} ChangeSpec;

static const ChangeSpec change_specs[] = {
    {LIMIT_FIELD, "Largest count that held", HIGHER_IS_BETTER, 0, 0},
    {"playing", "Bots playing, mean", NEITHER_IS_BETTER, 0, 0},
    {"rtt_ms.p50", "Round trip, p50", LOWER_IS_BETTER, 2, 0.1},
    {"rtt_ms.p99", "Round trip, p99", LOWER_IS_BETTER, 2, 0.1},
    {"server_tick_ms.p50", "Server's work per tick, p50", LOWER_IS_BETTER, 0.1, 0.1},
    {"server_tick_ms.p99", "Server's work per tick, p99", LOWER_IS_BETTER, 0.2, 0.1},
    {"server_ticks_per_s", "Server ticks a second", HIGHER_IS_BETTER, 1, 0},
    {"snapshots_per_s", "Snapshots a second, per bot", HIGHER_IS_BETTER, 1, 0},
    {"down_bytes_per_s", "Bytes down a second, per bot", LOWER_IS_BETTER, 0, 0.1},
    {"up_bytes_per_s", "Bytes up a second, per bot", LOWER_IS_BETTER, 0, 0.1},
    {"join_ms.p99", "Time to join, p99", LOWER_IS_BETTER, 50, 0.1},
    {"own_error_px.p99", "Error in own position, p99", LOWER_IS_BETTER, 0.5, 0.1},
    {"stall_share", "Share of frames that stalled", LOWER_IS_BETTER, 0.002, 0.1},
    {"loss_percent", "Snapshots lost, %", LOWER_IS_BETTER, 0.5, 0.1},
    {"input_loss_percent", "Inputs lost or late, %", LOWER_IS_BETTER, 0.5, 0.1},
    {"dropped", "Bots dropped", LOWER_IS_BETTER, 0, 0},
    {"desyncs", "Desyncs", LOWER_IS_BETTER, 0, 0},
    {"players_in_view", "Players on a bot's screen", NEITHER_IS_BETTER, 0, 0},
    {"generator_load", "Tester's own load", NEITHER_IS_BETTER, 0, 0},
};
static_assert(COUNT_OF(change_specs) <= MAX_CHANGES, "every row must fit");

static Change change_of(const ChangeSpec *spec, double before, double now) {
    Change change = {spec->field, spec->label, before, now, {"-"}, TREND_LEVEL};
    const double rise = now - before;
    if (rise == 0 || fabs(rise / before) < 0.005) {
        change.percent = (NumberText){"0%"};
    } else if (isfinite(rise / before)) {
        snprintf(change.percent.text, sizeof change.percent.text, "%+.0f%%", 100 * rise / before);
    }
    if (spec->direction != NEITHER_IS_BETTER &&
        fabs(rise) > fmax(spec->noise, spec->noise_share * before)) {
        const bool is_better = (rise > 0) == (spec->direction == HIGHER_IS_BETTER);
        change.trend = is_better ? TREND_BETTER : TREND_WORSE;
    }
    return change;
}

Changes comparison_changes(const Report *report) {
    Changes changes = {0};
    const Figures figures = report_figures(report);
    for (size_t i = 0; i < COUNT_OF(change_specs) && report->baseline != NULL; i++) {
        const ChangeSpec *spec = &change_specs[i];
        const double before = figures_value(&report->baseline->stated, spec->field);
        const double now = figures_value(&figures, spec->field);
        if (!isnan(before) || !isnan(now)) {
            changes.items[changes.count++] = change_of(spec, before, now);
        }
    }
    return changes;
}

static void note_other_load(Verdict *verdict, const Report *report, const Report *baseline) {
    const bool both_searched = report->plan.find_limit && baseline->plan.find_limit;
    if (report->requested != baseline->requested) {
        verdict_add_finding(verdict, GRADE_PASS,
                            "%s: these figures are for %" PRIu64 " bot%s, and the baseline's for "
                            "%" PRIu64 ".",
                            both_searched ? "The limits differ" : "The load differs",
                            report->requested, report->requested == 1 ? "" : "s",
                            baseline->requested);
    }
    if (report->load[0] != '\0' && baseline->load[0] != '\0' &&
        strcmp(report->load, baseline->load) != 0) {
        verdict_add_finding(verdict, GRADE_PASS,
                            "The setup differs: this is \"%s\", and the baseline is \"%s\".",
                            report->load, baseline->load);
    }
    const double shorter_s = fmin(report->measured_s, baseline->measured_s);
    if (shorter_s > 0 && fmax(report->measured_s, baseline->measured_s) > 1.25 * shorter_s) {
        verdict_add_finding(verdict, GRADE_PASS,
                            "The duration differs: this measured for %.1f s, and the baseline for "
                            "%.1f s.",
                            report->measured_s, baseline->measured_s);
    }
}

static bool shares_a_run(const Report *report, const Report *baseline) {
    for (uint32_t i = 0; i < report->run_count; i++) {
        for (uint32_t j = 0; j < baseline->run_count; j++) {
            if (strcmp(report->runs[i].id, baseline->runs[j].id) == 0) {
                return true;
            }
        }
    }
    return false;
}

void comparison_judge(Verdict *verdict, const Report *report) {
    const Report *baseline = report->baseline;
    if (baseline == NULL) {
        return;
    }
    if (baseline->source.grade != GRADE_PASS) {
        verdict_add_finding(verdict, GRADE_PASS, "The baseline's own verdict was %s: %s",
                            grade_names[baseline->source.grade], baseline->source.cause);
    }
    if (shares_a_run(report, baseline)) {
        verdict_add_finding(verdict, GRADE_PASS,
                            "A run is in the baseline too, so it is compared with itself.");
    }
    note_other_load(verdict, report, baseline);
}
