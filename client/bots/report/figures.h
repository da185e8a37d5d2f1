// figures.h: a report's numbers as a flat list, named by their place in the JSON ("rtt_ms.p99").
// The conditions, the summary, the JSON and the page all read this list, so they cannot disagree.
#pragma once

#include "client/bots/report/metrics.h"

enum { FIGURE_NAME_BYTES = 48, MAX_FIGURES = 160, STATISTIC_COUNT = 5 };

// What is reported of each distribution: count, p50, p95, p99 and max.
extern const char *const statistic_names[STATISTIC_COUNT];

typedef struct {
    char name[FIGURE_NAME_BYTES];
    double value; // NAN if there were no samples
    bool timed;   // a late tester makes it look worse than it is
} Figure;

typedef struct {
    size_t count;
    Figure items[MAX_FIGURES];
} Figures;

// A figure that is one counter divided by another.
typedef struct {
    const char *name;
    const char *label;
    Counter amount, per;
    double scale;
    bool timed;
} RateSpec;

enum { RATE_COUNT = 10 };
extern const RateSpec rate_specs[RATE_COUNT];

// To six decimals, as every figure is.
double figure_round(double value);

void figures_add(Figures *figures, const char *name, double value, bool timed);
void figures_add_metrics(Figures *figures, const Metrics *metrics);

// NULL if there is no such figure.
const Figure *figures_find(const Figures *figures, const char *name);
// These two take names that are known to exist.
double figures_value(const Figures *figures, const char *name);
double figures_statistic(const Figures *figures, const char *distribution, const char *statistic);

typedef struct {
    char text[32];
} NumberText;

// For people: whole numbers in full, others to three digits or so, and "-" for NAN.
NumberText number_text(double value);
