#include "client/bots/report/chart.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    WIDTH = 360,
    HEIGHT = 168,
    LEFT = 40,
    RIGHT = WIDTH - 22,
    TOP = 8,
    BOTTOM = HEIGHT - 22,
    MOST_POINTS_IN_TIME = 300,
    BASELINE_LINES = 2, // a third would make the chart a tangle
};
static_assert((int)MOST_POINTS_IN_TIME <= (int)MAX_STEPS, "a line holds either");

typedef struct {
    double x, y;
    bool is_joined; // to the point before
} Point;

typedef struct {
    size_t count;
    Point points[MAX_STEPS];
} Line;

typedef struct {
    FILE *file;
    const ChartSpec *spec;
    size_t line_count;
    Line lines[CHART_MAX_LINES], baseline_lines[CHART_MAX_LINES];
    double span;      // of the horizontal axis
    double top, step; // of the vertical one
} Chart;

// The least of 1, 2 or 5 times a power of ten that is not below `wanted`.
static double round_step(double wanted) {
    const double power = pow(10, floor(log10(wanted)));
    if (wanted <= 2 * power) {
        return wanted <= power ? power : 2 * power;
    }
    return wanted <= 5 * power ? 5 * power : 10 * power;
}

static double x_of(const Chart *chart, double x) {
    return LEFT + (RIGHT - LEFT) * x / chart->span;
}

static double y_of(const Chart *chart, double y) {
    return BOTTOM - (BOTTOM - TOP) * y / chart->top;
}

static Chart *chart_begin(FILE *file, const ChartSpec *spec, const char *against) {
    Chart *chart = memory_alloc(1, sizeof *chart);
    chart->file = file;
    chart->spec = spec;
    fprintf(file, "<figure><figcaption><b>%s</b> <small>%s</small>", spec->title, spec->unit);
    for (; chart->line_count < CHART_MAX_LINES && spec->lines[chart->line_count].column;
         chart->line_count++) {
        const char *label = spec->lines[chart->line_count].label;
        if (label != NULL) {
            fprintf(file, "<span class='key line%zu'>%s</span>", chart->line_count, label);
        }
    }
    fprintf(file, "</figcaption>\n<svg viewBox='0 0 %d %d' role='img' aria-label=\"%s %s\">", WIDTH,
            HEIGHT, spec->title, against);
    return chart;
}

static void write_band(const Chart *chart, const char *class, double from, double until) {
    fprintf(chart->file, "<rect class='%s' x='%.1f' y='%d' width='%.1f' height='%d'/>", class,
            x_of(chart, from), TOP, x_of(chart, until) - x_of(chart, from), BOTTOM - TOP);
}

static double highest(const Line *line) {
    double y = 0;
    for (size_t i = 0; i < line->count; i++) {
        y = fmax(y, line->points[i].y);
    }
    return y;
}

static void write_axes(Chart *chart, double x_unit, const char *x_unit_name) {
    double largest = chart->spec->least_top;
    for (size_t i = 0; i < chart->line_count; i++) {
        largest =
            fmax(largest, fmax(highest(&chart->lines[i]), highest(&chart->baseline_lines[i])));
    }
    chart->step = round_step(largest / 5);
    chart->top = ceil(largest / chart->step) * chart->step;
    for (int i = 0; i <= (int)round(chart->top / chart->step); i++) {
        const double y = y_of(chart, i * chart->step);
        fprintf(chart->file,
                "<line x1='%d' x2='%d' y1='%.1f' y2='%.1f'/>"
                "<text x='%d' y='%.1f' text-anchor='end'>%g</text>",
                LEFT, RIGHT, y, y, LEFT - 6, y + 3.5, i * chart->step);
    }
    const double step = fmax(round_step(chart->span / x_unit / 6), 1);
    for (int i = 0; i * step * x_unit <= chart->span; i++) {
        const bool is_last = (i + 1) * step * x_unit > chart->span;
        fprintf(chart->file, "<text x='%.1f' y='%d' text-anchor='middle'>%g %s</text>",
                x_of(chart, i * step * x_unit), HEIGHT - 6, i * step, is_last ? x_unit_name : "");
    }
}

// "h0" makes a point that stands alone show as a dot.
static void write_line(const Chart *chart, const Line *line, size_t number, const char *class) {
    if (line->count == 0) {
        return;
    }
    fprintf(chart->file, "<path class='line%zu%s' d='", number, class);
    for (const Point *point = line->points; point < line->points + line->count; point++) {
        fprintf(chart->file, "%c%.1f %.1f%s", point->is_joined ? 'L' : 'M', x_of(chart, point->x),
                y_of(chart, point->y), point->is_joined ? "" : "h0");
    }
    fputs("'/>", chart->file);
}

static void chart_end(Chart *chart) {
    for (size_t i = chart->line_count; i-- > 0;) {
        write_line(chart, &chart->baseline_lines[i], i, " baseline");
    }
    for (size_t i = chart->line_count; i-- > 0;) {
        write_line(chart, &chart->lines[i], i, "");
    }
    fputs("</svg></figure>\n", chart->file);
    free(chart);
}

// The seconds that fit on the chart, whose time starts at `zero_unix_s`. Those without samples
// leave a gap.
static void trace_seconds(const Chart *chart, size_t number, const Series *series,
                          int64_t zero_unix_s, Line *line) {
    size_t first = 0;
    size_t end = 0;
    for (size_t i = 0; i < series->count; i++) {
        first += series->seconds[i].unix_s < zero_unix_s;
        end += (double)(series->seconds[i].unix_s - zero_unix_s) < chart->span;
    }
    const size_t per_point = (end - first) / MOST_POINTS_IN_TIME + 1;
    double previous_s = -(double)INFINITY;
    for (; first < end; first += per_point) {
        double worst = (double)NAN;
        for (size_t i = first; i < first + per_point && i < end; i++) {
            const double y = second_value(&series->seconds[i], chart->spec->lines[number].column);
            worst = chart->spec->low_is_worse ? fmin(worst, y) : fmax(worst, y);
        }
        if (!isnan(worst)) {
            const double time_s = (double)(series->seconds[first].unix_s - zero_unix_s);
            line->points[line->count++] = (Point){time_s + 0.5, worst * chart->spec->scale,
                                                  time_s - previous_s <= (double)per_point};
            previous_s = time_s;
        }
    }
}

static int64_t first_measured_unix_s(const Series *series) {
    for (size_t i = 0; i < series->count; i++) {
        if (series->seconds[i].measured) {
            return series->seconds[i].unix_s;
        }
    }
    return series->count > 0 ? series->seconds[0].unix_s : 0;
}

static void write_measured_bands(const Chart *chart, const Series *series) {
    const Second *seconds = series->seconds;
    for (size_t first = 0, end = 0; first < series->count; first = end) {
        while (end < series->count && seconds[end].measured == seconds[first].measured) {
            end++;
        }
        if (seconds[first].measured) {
            write_band(chart, "measured", (double)(seconds[first].unix_s - seconds[0].unix_s),
                       (double)(seconds[end - 1].unix_s + 1 - seconds[0].unix_s));
        }
    }
}

void chart_write_seconds(FILE *file, const ChartSpec *spec, const Report *report) {
    const Series *series = &report->series;
    const int64_t zero_unix_s = series->seconds[0].unix_s;
    Chart *chart = chart_begin(file, spec, "over time");
    chart->span = (double)(series->seconds[series->count - 1].unix_s + 1 - zero_unix_s);
    for (size_t i = 0; i < chart->line_count; i++) {
        trace_seconds(chart, i, series, zero_unix_s, &chart->lines[i]);
        if (report->baseline != NULL && i < BASELINE_LINES) {
            // The measured windows start together, however long each ramp was.
            const Series *before = &report->baseline->series;
            const int64_t shift_s = first_measured_unix_s(before) - first_measured_unix_s(series);
            trace_seconds(chart, i, before, zero_unix_s + shift_s, &chart->baseline_lines[i]);
        }
    }
    write_measured_bands(chart, series);
    const bool in_minutes = chart->span > 600;
    write_axes(chart, in_minutes ? 60 : 1, in_minutes ? "min" : "s");
    chart_end(chart);
}

static void trace_steps(Chart *chart, size_t number, const Report *report, Line *line) {
    const size_t figure = key_figure_index(chart->spec->lines[number].column);
    for (const Step *step = report->steps; step < report->steps + report->step_count; step++) {
        chart->span = fmax(chart->span, step->bots * 1.04);
        if (!isnan(step->figures[figure])) {
            line->points[line->count] =
                (Point){step->bots, step->figures[figure] * chart->spec->scale, line->count > 0};
            line->count++;
        }
    }
}

void chart_write_steps(FILE *file, const ChartSpec *spec, const Report *report) {
    Chart *chart = chart_begin(file, spec, "against bots");
    for (size_t i = 0; i < chart->line_count; i++) {
        trace_steps(chart, i, report, &chart->lines[i]);
        if (report->baseline != NULL && i < BASELINE_LINES) {
            trace_steps(chart, i, report->baseline, &chart->baseline_lines[i]);
        }
    }
    if (report_gave_way(report) != NULL) {
        write_band(chart, "beyond", report_limit(report), chart->span);
    }
    write_axes(chart, 1, "bots");
    for (size_t i = 0; i < chart->line_count; i++) {
        const Line *line = &chart->lines[i];
        for (const Point *point = line->points; point < line->points + line->count; point++) {
            fprintf(file, "<circle class='line%zu' cx='%.1f' cy='%.1f' r='2.4'/>", i,
                    x_of(chart, point->x), y_of(chart, point->y));
        }
    }
    chart_end(chart);
}
