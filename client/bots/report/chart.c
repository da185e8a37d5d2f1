#include "client/bots/report/chart.h"

enum {
    WIDTH = 360,
    HEIGHT = 168,
    LEFT = 40,
    RIGHT = WIDTH - 14,
    TOP = 8,
    BOTTOM = HEIGHT - 22,
    MAX_POINTS = 300,
};

typedef struct {
    FILE *file;
    const ChartSpec *spec;
    const Series *series;
    size_t line_count;
    double span_s;
    double top, step; // of the vertical axis
} Chart;

// The least of 1, 2 or 5 times a power of ten that is not below `wanted`.
static double round_step(double wanted) {
    const double power = pow(10, floor(log10(wanted)));
    if (wanted <= 2 * power) {
        return wanted <= power ? power : 2 * power;
    }
    return wanted <= 5 * power ? 5 * power : 10 * power;
}

static double value_at(const Chart *chart, size_t line, size_t index) {
    return second_value(&chart->series->seconds[index], chart->spec->lines[line].column) *
           chart->spec->scale;
}

static double time_at(const Chart *chart, size_t index) {
    return (double)(chart->series->seconds[index].unix_s - chart->series->seconds[0].unix_s);
}

static double x_of(const Chart *chart, double time_s) {
    return LEFT + (RIGHT - LEFT) * time_s / chart->span_s;
}

static double y_of(const Chart *chart, double value) {
    return BOTTOM - (BOTTOM - TOP) * value / chart->top;
}

static void fit_axes(Chart *chart) {
    double largest = chart->spec->least_top;
    for (size_t line = 0; line < chart->line_count; line++) {
        for (size_t i = 0; i < chart->series->count; i++) {
            largest = fmax(largest, value_at(chart, line, i));
        }
    }
    chart->step = round_step(largest / 5);
    chart->top = ceil(largest / chart->step) * chart->step;
    chart->span_s = time_at(chart, chart->series->count - 1) + 1;
}

static void write_measured_bands(const Chart *chart) {
    const Series *series = chart->series;
    for (size_t first = 0, end = 0; first < series->count; first = end) {
        const bool measured = series->seconds[first].measured;
        while (end < series->count && series->seconds[end].measured == measured) {
            end++;
        }
        if (measured) {
            const double left = x_of(chart, time_at(chart, first));
            fprintf(chart->file, "<rect x='%.1f' y='%d' width='%.1f' height='%d'/>", left, TOP,
                    x_of(chart, time_at(chart, end - 1) + 1) - left, BOTTOM - TOP);
        }
    }
}

static void write_axes(const Chart *chart) {
    for (int i = 0; i <= (int)round(chart->top / chart->step); i++) {
        const double y = y_of(chart, i * chart->step);
        fprintf(chart->file,
                "<line x1='%d' x2='%d' y1='%.1f' y2='%.1f'/>"
                "<text x='%d' y='%.1f' text-anchor='end'>%g</text>",
                LEFT, RIGHT, y, y, LEFT - 6, y + 3.5, i * chart->step);
    }
    const bool in_minutes = chart->span_s > 600;
    const double unit_s = in_minutes ? 60 : 1;
    const double step = fmax(round_step(chart->span_s / unit_s / 6), 1);
    for (int i = 0; i * step * unit_s <= chart->span_s; i++) {
        fprintf(chart->file, "<text x='%.1f' y='%d' text-anchor='middle'>%g %s</text>",
                x_of(chart, i * step * unit_s), HEIGHT - 6, i * step, in_minutes ? "min" : "s");
    }
}

static double worst_value(const Chart *chart, size_t line, size_t first, size_t count) {
    double worst = (double)NAN;
    for (size_t i = first; i < first + count && i < chart->series->count; i++) {
        const double value = value_at(chart, line, i);
        worst = chart->spec->low_is_worse ? fmin(worst, value) : fmax(worst, value);
    }
    return worst;
}

// Seconds without samples leave a gap. "h0" makes a point that stands alone show as a dot.
static void write_line(const Chart *chart, size_t line) {
    const size_t per_point = (chart->series->count - 1) / MAX_POINTS + 1;
    fprintf(chart->file, "<path class='line%zu' d='", line);
    double previous_s = -(double)INFINITY;
    for (size_t i = 0; i < chart->series->count; i += per_point) {
        const double value = worst_value(chart, line, i, per_point);
        if (!isnan(value)) {
            const bool joined = time_at(chart, i) - previous_s <= (double)per_point;
            previous_s = time_at(chart, i);
            fprintf(chart->file, "%c%.1f %.1f%s", joined ? 'L' : 'M', x_of(chart, previous_s + 0.5),
                    y_of(chart, value), joined ? "" : "h0");
        }
    }
    fputs("'/>", chart->file);
}

void chart_write(FILE *file, const ChartSpec *spec, const Series *series) {
    Chart chart = {.file = file, .spec = spec, .series = series};
    fprintf(file, "<figure><figcaption><b>%s</b> <small>%s</small>", spec->title, spec->unit);
    for (; chart.line_count < CHART_MAX_LINES && spec->lines[chart.line_count].column;
         chart.line_count++) {
        const char *label = spec->lines[chart.line_count].label;
        if (label != NULL) {
            fprintf(file, "<span class='key line%zu'>%s</span>", chart.line_count, label);
        }
    }
    fit_axes(&chart);
    fprintf(file, "</figcaption>\n<svg viewBox='0 0 %d %d' role='img' aria-label='%s over time'>",
            WIDTH, HEIGHT, spec->title);
    write_measured_bands(&chart);
    write_axes(&chart);
    for (size_t line = chart.line_count; line-- > 0;) {
        write_line(&chart, line);
    }
    fputs("</svg></figure>\n", file);
}
