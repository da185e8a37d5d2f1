#include "client/bots/report/series.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define DISTRIBUTION_COLUMNS(name)                                                                 \
    {name ".count", COMBINE_SUM}, {name ".p50", COMBINE_MAX}, {name ".p95", COMBINE_MAX},          \
        {name ".p99", COMBINE_MAX}, {                                                              \
        name ".max", COMBINE_MAX                                                                   \
    }

const ColumnSpec column_specs[COLUMN_COUNT] = {
    [COLUMN_BOTS] = {"bots", COMBINE_SUM},
    [COLUMN_FAILED] = {"failed", COMBINE_SUM},
    [COLUMN_GENERATOR_LOAD] = {"generator_load", COMBINE_MAX},
    {"desyncs", COMBINE_SUM},
    {"server_ticks_per_s", COMBINE_MEAN},
    {"snapshots_per_s", COMBINE_MEAN},
    {"down_bytes_per_s", COMBINE_MEAN},
    {"up_bytes_per_s", COMBINE_MEAN},
    {"loss_percent", COMBINE_MEAN},
    {"stall_share", COMBINE_MEAN},
    {"players_in_view", COMBINE_MEAN},
    DISTRIBUTION_COLUMNS("rtt_ms"),
    DISTRIBUTION_COLUMNS("server_tick_ms"),
    DISTRIBUTION_COLUMNS("own_error_px"),
    [COLUMN_PLAYING] = {"playing", COMBINE_SUM},
    {"input_loss_percent", COMBINE_MEAN},
    {"reordered_percent", COMBINE_MEAN},
};

Second second_create(int64_t unix_s, bool measured, uint32_t bots, const Metrics *metrics) {
    Figures figures = {0};
    figures_add(&figures, column_specs[COLUMN_BOTS].name, bots, false);
    figures_add(&figures, column_specs[COLUMN_FAILED].name, (double)metrics_failures(metrics),
                false);
    figures_add(&figures, column_specs[COLUMN_GENERATOR_LOAD].name,
                metrics_ratio(metrics, COUNTER_BUSY_US, COUNTER_ELAPSED_US), false);
    figures_add(&figures, column_specs[COLUMN_PLAYING].name, metrics_playing(metrics), false);
    figures_add_metrics(&figures, metrics);
    Second second = {.unix_s = unix_s, .measured = measured};
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        second.values[i] = figures_value(&figures, column_specs[i].name);
    }
    return second;
}

double second_value(const Second *second, const char *column) {
    size_t i = 0;
    while (strcmp(column_specs[i].name, column) != 0) {
        i++;
        assert(i < COLUMN_COUNT);
    }
    return second->values[i];
}

void series_append(Series *series, const Second *second) {
    if (series->count == series->capacity) {
        series->capacity = 2 * series->capacity + 64;
        series->seconds = memory_resize(series->seconds, series->capacity, sizeof *series->seconds);
    }
    series->seconds[series->count++] = *second;
}

static double combine_column(const Second *a, const Second *b, size_t column) {
    const double x = a->values[column];
    const double y = b->values[column];
    if (column >= COLUMN_PLAYING && isnan(a->values[COLUMN_PLAYING] + b->values[COLUMN_PLAYING])) {
        return (double)NAN;
    }
    if (isnan(x) || isnan(y) || column_specs[column].combine == COMBINE_MAX) {
        return fmax(x, y);
    }
    if (column_specs[column].combine == COMBINE_SUM) {
        return x + y;
    }
    const double bots = a->values[COLUMN_BOTS] + b->values[COLUMN_BOTS];
    return x + (y - x) * (bots > 0 ? b->values[COLUMN_BOTS] / bots : 0.5);
}

static Second combine(const Second *a, const Second *b) {
    Second both = {.unix_s = a->unix_s, .measured = a->measured || b->measured};
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        both.values[i] = combine_column(a, b, i);
    }
    return both;
}

static int64_t time_at(const Series *series, size_t index) {
    return index < series->count ? series->seconds[index].unix_s : INT64_MAX;
}

void series_merge(Series *into, const Series *other) {
    Series merged = {0};
    for (size_t a = 0, b = 0; a < into->count || b < other->count;) {
        if (time_at(into, a) < time_at(other, b)) {
            series_append(&merged, &into->seconds[a++]);
        } else if (time_at(other, b) < time_at(into, a)) {
            series_append(&merged, &other->seconds[b++]);
        } else {
            const Second both = combine(&into->seconds[a++], &other->seconds[b++]);
            series_append(&merged, &both);
        }
    }
    series_destroy(into);
    *into = merged;
}

void series_destroy(Series *series) {
    free(series->seconds);
    *series = (Series){0};
}
