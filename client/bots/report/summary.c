#include "client/bots/report/summary.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "client/bots/report/comparison.h"

static void write_key_names(FILE *file) {
    fprintf(file, "\n  %5s", "bots");
    for (size_t i = 0; i < KEY_FIGURE_COUNT; i++) {
        if (key_figures[i].is_in_summary) {
            fprintf(file, "  %s", key_figures[i].name);
        }
    }
}

static void write_key_row(FILE *file, uint64_t bots, const double *figures, Grade grade) {
    fprintf(file, "\n  %5" PRIu64, bots);
    for (size_t i = 0; i < KEY_FIGURE_COUNT; i++) {
        if (key_figures[i].is_in_summary) {
            fprintf(file, "  %*s", (int)strlen(key_figures[i].name), number_text(figures[i]).text);
        }
    }
    fprintf(file, "  %s", grade_names[grade]);
}

static void write_steps(FILE *file, const Report *report) {
    write_key_names(file);
    for (const Step *step = report->steps; step < report->steps + report->step_count; step++) {
        write_key_row(file, step->bots, step->figures, step->grade);
    }
    fputs("\n\n", file);
}

static void write_runs(FILE *file, const Report *report) {
    write_key_names(file);
    for (const Part *run = report->runs; run < report->runs + report->run_count; run++) {
        write_key_row(file, run->requested, run->figures, run->grade);
        fprintf(file, "  %s", run->file);
    }
    fputs("\n\n", file);
}

static void write_distributions(FILE *file, const Figures *figures) {
    fprintf(file, "\n  %-20s", "");
    for (size_t i = 0; i < STATISTIC_COUNT; i++) {
        fprintf(file, "%10s", statistic_names[i]);
    }
    for (size_t row = 0; row < DISTRIBUTION_COUNT; row++) {
        const char *name = distribution_specs[row].name;
        fprintf(file, "\n  %-20s", name);
        for (size_t i = 0; i < STATISTIC_COUNT; i++) {
            fprintf(file, " %9s",
                    number_text(figures_statistic(figures, name, statistic_names[i])).text);
        }
    }
    fputs("\n\n", file);
}

static void write_rates(FILE *file, const Figures *figures) {
    static const char *const rows[][2] = {
        {"playing", "in_round_share"},
        {"input_loss_percent", "alive_share"},
        {"server_ticks_per_s", "desyncs"},
        {"snapshots_per_s", "players_in_view"},
        {"loss_percent", "firing_share"},
        {"reordered_percent", "rejoins"},
        {"stall_share", "direction_changes_per_s"},
        {"down_bytes_per_s", "kills"},
        {"up_bytes_per_s", "deaths"},
        {"generator_load", "generator_late_share"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        fprintf(file, "  %-20s%10s     %-25s%10s\n", rows[i][0],
                number_text(figures_value(figures, rows[i][0])).text, rows[i][1],
                number_text(figures_value(figures, rows[i][1])).text);
    }
}

static void write_comparison(FILE *file, const Report *report) {
    const Part *before = &report->baseline->source;
    fprintf(file, "\nAgainst the baseline, %s: %s\n\n  %-20s%10s%10s%10s\n", before->file,
            before->description, "", "baseline", "now", "change");
    const Changes changes = comparison_changes(report);
    for (const Change *change = changes.items; change < changes.items + changes.count; change++) {
        fprintf(file, "  %-20s %9s %9s %9s%s%s\n", change->field, number_text(change->before).text,
                number_text(change->now).text, change->percent.text,
                change->trend == TREND_LEVEL ? "" : "  ", trend_names[change->trend]);
    }
}

static void write_verdict(FILE *file, const Verdict *verdict) {
    static const char *const words[GRADE_COUNT] = {"PASS", "INCONCLUSIVE", "FAIL"};
    for (const Check *check = verdict->checks; check < verdict->checks + verdict->check_count;
         check++) {
        fprintf(file, "%s  %-6s %s (%s", check == verdict->checks ? "\n" : "",
                check->holds ? "holds" : "FAILS", check->condition.text,
                isnan(check->value) ? "no samples" : number_text(check->value).text);
        if (check->condition.is_relative) {
            fprintf(file, " against %s", number_text(check->threshold).text);
        }
        fputs(")\n", file);
    }
    fprintf(file, "\n%s: %s\n", words[verdict->grade], verdict->headline);
    for (uint32_t i = 0; i < verdict->finding_count; i++) {
        fprintf(file, "  %s\n", verdict->findings[i].text);
    }
}

void summary_write(FILE *file, const Report *report, const Verdict *verdict) {
    const uint64_t *counters = report->metrics.counters;
    fprintf(file, "%s\n", report->description);
    if (report->step_count > 0) {
        write_steps(file, report);
    }
    if (report->run_count > 1) {
        write_runs(file, report);
    }
    fprintf(file, "%" PRIu64 " of %" PRIu64 " bots joined, %" PRIu64 " dropped",
            counters[COUNTER_JOINED], report->requested, counters[COUNTER_DROPPED]);
    if (counters[COUNTER_JOINED_BY_RELAY] > 0) {
        fprintf(file, ", %" PRIu64 " relayed", counters[COUNTER_JOINED_BY_RELAY]);
    }
    if (counters[COUNTER_REJOINS] > 0) {
        fprintf(file, ", %" PRIu64 " joined again", counters[COUNTER_REJOINS]);
    }
    fprintf(file, "; measured for %.1f s\n", report->measured_s);
    if (counters[COUNTER_JOINED] > 0) {
        const Figures figures = report_figures(report);
        write_distributions(file, &figures);
        write_rates(file, &figures);
    }
    if (report->baseline != NULL) {
        write_comparison(file, report);
    }
    write_verdict(file, verdict);
}
