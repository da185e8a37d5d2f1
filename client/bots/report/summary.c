#include "client/bots/report/summary.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"

static void write_steps(FILE *file, const Report *report) {
    fprintf(file, "\n  %5s", "bots");
    for (size_t i = 0; i < STEP_FIGURE_COUNT; i++) {
        fprintf(file, "  %s", step_figure_names[i]);
    }
    for (const Step *step = report->steps; step < report->steps + report->step_count; step++) {
        fprintf(file, "\n  %5" PRIu32, step->bots);
        for (size_t i = 0; i < STEP_FIGURE_COUNT; i++) {
            fprintf(file, "  %*s", (int)strlen(step_figure_names[i]),
                    number_text(step->figures[i]).text);
        }
        fprintf(file, "  %s", grade_names[step->grade]);
    }
    fputc('\n', file);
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

static void write_verdict(FILE *file, const Verdict *verdict) {
    static const char *const words[GRADE_COUNT] = {"PASS", "INCONCLUSIVE", "FAIL"};
    for (const Check *check = verdict->checks; check < verdict->checks + verdict->check_count;
         check++) {
        fprintf(file, "%s  %-6s %s (%s)\n", check == verdict->checks ? "\n" : "",
                check->holds ? "holds" : "FAILS", check->condition.text,
                isnan(check->value) ? "no samples" : number_text(check->value).text);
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
        fputc('\n', file);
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
    write_verdict(file, verdict);
}
