// series.h: a run, second by second.
#pragma once

#include "client/bots/report/figures.h"

// How a column combines when two machines report the same second.
typedef enum {
    COMBINE_SUM,
    COMBINE_MEAN, // weighted by their bots
    COMBINE_MAX   // for a percentile, a bound that the true one cannot exceed
} Combine;

typedef struct {
    const char *name;
    Combine combine;
} ColumnSpec;

enum {
    COLUMN_BOTS,
    COLUMN_FAILED,
    COLUMN_GENERATOR_LOAD,
    // A report from version 0.1.0 lacks the columns from this one on.
    COLUMN_PLAYING = 26,
    COLUMN_COUNT = 29
};
extern const ColumnSpec column_specs[COLUMN_COUNT];

typedef struct {
    int64_t unix_s;
    bool measured;               // it lies in a measured window
    double values[COLUMN_COUNT]; // NAN where there were no samples
} Second;

// In order of time. Zeroed is empty.
typedef struct {
    Second *seconds;
    size_t count, capacity;
} Series;

// `bots` were connected when the second ended.
Second second_create(int64_t unix_s, bool measured, uint32_t bots, const Metrics *metrics);
double second_value(const Second *second, const char *column);

void series_append(Series *series, const Second *second);
void series_merge(Series *into, const Series *other);
void series_destroy(Series *series);
