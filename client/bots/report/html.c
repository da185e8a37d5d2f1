#include "client/bots/report/html.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "client/bots/report/chart.h"
#include "client/bots/report/comparison.h"

extern const EmbeddedFiles report_page_files;

#define DASHED_NOTE " Dashed lines are the baseline's."
#define PERCENTILE_LINES(field)                                                                    \
    { {field ".p50", "p50"}, {field ".p99", "p99"}, {field ".max", "max"}, }

static const ChartSpec step_charts[] = {
    {"Round trip", "ms", {{"rtt_ms.p50", "p50"}, {"rtt_ms.p99", "p99"}}, 1, 10, false},
    {"Server's work per tick", "ms", {{"server_tick_ms.p99", "p99"}}, 1, 1, false},
    {"Pace",
     "a second",
     {{"server_ticks_per_s", "ticks"}, {"snapshots_per_s", "snapshots"}},
     1,
     61,
     true},
};

static const ChartSpec time_charts[] = {
    {"Bots",
     "",
     {{"playing", "playing"}, {"bots", "connected"}, {"failed", "failed"}},
     1,
     5,
     false},
    {"Round trip", "ms", PERCENTILE_LINES("rtt_ms"), 1, 10, false},
    {"Server's work per tick", "ms", PERCENTILE_LINES("server_tick_ms"), 1, 1, false},
    {"Pace",
     "a second",
     {{"server_ticks_per_s", "ticks"}, {"snapshots_per_s", "snapshots"}},
     1,
     61,
     true},
    {"Traffic per bot",
     "kB/s",
     {{"down_bytes_per_s", "down"}, {"up_bytes_per_s", "up"}},
     1e-3,
     1,
     false},
    {"Error in own position", "px", PERCENTILE_LINES("own_error_px"), 1, 1, false},
    {"Stalled frames", "%", {{"stall_share", NULL}}, 100, 2, false},
    {"Lost or late",
     "%",
     {{"loss_percent", "lost"},
      {"reordered_percent", "reordered"},
      {"input_loss_percent", "inputs"}},
     1,
     2,
     false},
    {"Tester's own load", "%", {{"generator_load", NULL}}, 100, 100, false},
};

typedef struct {
    const char *figure, *label, *unit;
    double scale;
} Headline;

static const Headline headlines[] = {
    {LIMIT_FIELD, "Limit", "bots", 1},
    {"playing", "Playing, mean", "bots", 1},
    {"rtt_ms.p99", "Round trip, p99", "ms", 1},
    {"server_tick_ms.p99", "Server tick, p99", "ms", 1},
    {"server_ticks_per_s", "Server pace", "ticks/s", 1},
    {"down_bytes_per_s", "Download per bot", "kB/s", 1e-3},
    {"generator_load", "Tester's own load", "%", 100},
};

static const char *const totals[][2] = {
    {"loss_percent", "Snapshots lost, %"},
    {"reordered_percent", "Snapshots overtaken, %"},
    {"in_round_share", "Share of the bots' time spent in a round"},
    {"desyncs", "Desyncs"},
    {"dropped", "Bots dropped"},
    {"rejoins", "Joins after churn"},
    {"kills", "Kills"},
    {"deaths", "Deaths"},
};

// Everything that did not come from this file's own tables goes through here.
static void write_text(FILE *file, const char *before, const char *text, const char *after) {
    fputs(before, file);
    for (; *text != '\0'; text++) {
        if (strchr("<>&\"'", *text) != NULL) {
            fprintf(file, "&#%d;", *text);
        } else {
            fputc(*text, file);
        }
    }
    fputs(after, file);
}

static void write_number(FILE *file, double value) {
    fprintf(file, "<td class='number'>%s</td>", isnan(value) ? "&ndash;" : number_text(value).text);
}

static void write_grade(FILE *file, Grade grade) {
    fprintf(file, "<td><span class='tag %s'>%s</span></td>", grade_names[grade],
            grade_names[grade]);
}

static void write_time(FILE *file, int64_t unix_s) {
    char date[64] = "";
    struct tm time;
    if (gmtime_r(&(time_t){(time_t)unix_s}, &time) != NULL) {
        strftime(date, sizeof date, "%Y-%m-%d %H:%M UTC", &time);
    }
    fprintf(file, "<time>%s</time>", date);
}

static void write_header(FILE *file, const Report *report, const Verdict *verdict) {
    fprintf(file,
            "<!DOCTYPE html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
            "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
            "<meta http-equiv='Content-Security-Policy' "
            "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
            "<title>Sortie load test: %s</title>\n<style>\n%s</style>\n<main>\n",
            grade_names[verdict->grade], (const char *)report_page_files.files[0].bytes);
    fputs("<header><h1>Sortie load test</h1>", file);
    write_time(file, report->started_unix_s);
    fputs("</header>\n", file);
    write_text(file, "<p class='lead'>", report->description, "</p>\n");

    const char *grade = grade_names[verdict->grade];
    fprintf(file, "<section class='verdict %s'><span class='tag %s'>%s</span>", grade, grade,
            grade);
    write_text(file, "<strong>", verdict->headline, "</strong>");
    for (uint32_t i = 0; i < verdict->finding_count; i++) {
        write_text(file, "<p>", verdict->findings[i].text, "</p>");
    }
    fputs("</section>\n", file);
}

static void write_tile(FILE *file, const Headline *tile, double value, const Changes *changes) {
    fprintf(file, "<div><dt>%s</dt><dd>%s <small>%s</small>", tile->label,
            number_text(value * tile->scale).text, tile->unit);
    for (const Change *change = changes->items; change < changes->items + changes->count;
         change++) {
        if (strcmp(change->field, tile->figure) == 0 && !isnan(change->before)) {
            fprintf(file, "<span class='change %s'>%s, was %s</span>", trend_names[change->trend],
                    change->percent.text, number_text(change->before * tile->scale).text);
        }
    }
    fputs("</dd></div>", file);
}

static void write_headlines(FILE *file, const Report *report, const Figures *figures,
                            const Changes *changes) {
    fputs("<dl>", file);
    if (!report->plan.find_limit) {
        fprintf(file,
                "<div><dt>Bots joined</dt><dd>%" PRIu64 " <small>of %" PRIu64 "</small></dd></div>",
                report->metrics.counters[COUNTER_JOINED], report->requested);
    }
    for (const Headline *tile = headlines; tile < headlines + COUNT_OF(headlines); tile++) {
        if (report->plan.find_limit || strcmp(tile->figure, LIMIT_FIELD) != 0) {
            write_tile(file, tile, figures_value(figures, tile->figure), changes);
        }
    }
    fputs("</dl>\n", file);
}

static void write_checks(FILE *file, const Verdict *verdict) {
    fputs("<h2>Conditions</h2>\n<table><tr><th>Required<th class='number'>Threshold"
          "<th class='number'>Measured<th>Result\n",
          file);
    for (uint32_t i = 0; i < verdict->check_count; i++) {
        const Check *check = &verdict->checks[i];
        write_text(file, "<tr><td><code>", check->condition.text, "</code></td>");
        write_number(file, check->threshold);
        write_number(file, check->value);
        write_grade(file, check->holds ? GRADE_PASS : GRADE_FAIL);
    }
    fputs("</table>\n", file);
}

static void write_comparison(FILE *file, const Report *baseline, const Changes *changes) {
    write_text(file, "<h2>Against the baseline <small>", baseline->source.file, ", ");
    write_time(file, baseline->started_unix_s);
    write_text(file, ": ", baseline->source.description, "</small></h2>\n");
    fputs("<table><tr><th>Measure<th>Field<th class='number'>Baseline<th class='number'>Now"
          "<th class='number'>Change<th>",
          file);
    for (const Change *change = changes->items; change < changes->items + changes->count;
         change++) {
        const char *trend = trend_names[change->trend];
        fprintf(file, "\n<tr><td>%s</td><td><code>%s</code></td>", change->label, change->field);
        write_number(file, change->before);
        write_number(file, change->now);
        fprintf(file, "<td class='number %s'>%s</td><td class='%s'>%s</td>", trend,
                change->percent.text, trend, trend);
    }
    fputs("</table>\n", file);
}

static void write_key_labels(FILE *file) {
    fputs("<th class='number'>Bots", file);
    for (size_t i = 0; i < KEY_FIGURE_COUNT; i++) {
        fprintf(file, "<th class='number' title='%s'>%s", key_figures[i].name,
                key_figures[i].label);
    }
    fputs("<th>Result\n", file);
}

static void write_key_cells(FILE *file, uint64_t bots, const double *figures, Grade grade) {
    write_number(file, (double)bots);
    for (size_t i = 0; i < KEY_FIGURE_COUNT; i++) {
        write_number(file, figures[i]);
    }
    write_grade(file, grade);
}

// A line of its own, under the row that it is about.
static void write_remark(FILE *file, const char *text) {
    if (text[0] != '\0') {
        fprintf(file, "<tr class='remark'><td colspan='%d'>", KEY_FIGURE_COUNT + 3);
        write_text(file, "", text, "</td>\n");
    }
}

static void write_search(FILE *file, const Report *report) {
    fprintf(file, "<h2>Latency against bots <small>%s%s</small></h2>\n<div class='charts'>\n",
            report_gave_way(report) ? "The shaded counts are beyond the limit."
                                    : "Every step held.",
            report->baseline && report->baseline->step_count > 0 ? DASHED_NOTE : "");
    for (size_t i = 0; i < COUNT_OF(step_charts); i++) {
        chart_write_steps(file, &step_charts[i], report);
    }
    fputs("</div>\n<h2>Steps</h2>\n<table class='wide'><tr>", file);
    write_key_labels(file);
    for (const Step *step = report->steps; step < report->steps + report->step_count; step++) {
        fputs("<tr>", file);
        write_key_cells(file, step->bots, step->figures, step->grade);
        write_remark(file, step->cause);
    }
    fputs("</table>\n", file);
}

static void write_runs(FILE *file, const Report *report) {
    fputs("<h2>Each machine</h2>\n<table class='wide'><tr><th>Report", file);
    write_key_labels(file);
    for (const Part *run = report->runs; run < report->runs + report->run_count; run++) {
        write_text(file, "<tr><td><code>", run->file, "</code></td>");
        write_key_cells(file, run->requested, run->figures, run->grade);
        write_remark(file, run->description);
        write_remark(file, run->cause);
    }
    fputs("</table>\n", file);
}

static void write_time_charts(FILE *file, const Report *report) {
    fprintf(file,
            "<h2>Over time <small>Shaded seconds were measured.%s%s</small></h2>\n"
            "<div class='charts'>\n",
            report->run_count > 1 ? " Percentiles are the worst machine's." : "",
            report->baseline != NULL ? DASHED_NOTE : "");
    for (size_t i = 0; i < COUNT_OF(time_charts); i++) {
        chart_write_seconds(file, &time_charts[i], report);
    }
    fputs("</div>\n", file);
}

static void write_distributions(FILE *file, const Figures *figures) {
    fputs("<h2>Distributions</h2>\n<table><tr><th>Measure<th>Field", file);
    for (size_t i = 0; i < STATISTIC_COUNT; i++) {
        fprintf(file, "<th class='number'>%s", statistic_names[i]);
    }
    for (size_t row = 0; row < DISTRIBUTION_COUNT; row++) {
        const DistributionSpec *spec = &distribution_specs[row];
        fprintf(file, "\n<tr><td>%s</td><td><code>%s</code></td>", spec->label, spec->name);
        for (size_t i = 0; i < STATISTIC_COUNT; i++) {
            write_number(file, figures_statistic(figures, spec->name, statistic_names[i]));
        }
    }
    fputs("</table>\n", file);
}

static void write_figure(FILE *file, const Figures *figures, const char *name, const char *label) {
    fprintf(file, "\n<tr><td>%s</td><td><code>%s</code></td>", label, name);
    write_number(file, figures_value(figures, name));
}

static void write_rates_and_totals(FILE *file, const Figures *figures) {
    fputs("<h2>Rates and totals</h2>\n<table><tr><th>Measure<th>Field<th class='number'>Value",
          file);
    for (size_t i = 0; i < RATE_COUNT; i++) {
        write_figure(file, figures, rate_specs[i].name, rate_specs[i].label);
    }
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        write_figure(file, figures, totals[i][0], totals[i][1]);
    }
    fputs("</table>\n", file);
}

void html_write(FILE *file, const Report *report, const Verdict *verdict) {
    const Figures figures = report_figures(report);
    const Changes changes = comparison_changes(report);
    write_header(file, report, verdict);
    write_headlines(file, report, &figures, &changes);
    if (report->step_count > 0) {
        write_search(file, report);
    }
    if (report->run_count > 1) {
        write_runs(file, report);
    }
    if (report->series.count > 0) {
        write_time_charts(file, report);
    }
    if (verdict->check_count > 0) {
        write_checks(file, verdict);
    }
    if (report->baseline != NULL) {
        write_comparison(file, report->baseline, &changes);
    }
    write_distributions(file, &figures);
    write_rates_and_totals(file, &figures);
    fprintf(file, "<footer>sortie-bots %s, run %s</footer>\n</main>\n</html>\n", SORTIE_VERSION,
            report->id);
}
