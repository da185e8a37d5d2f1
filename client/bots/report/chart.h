// chart.h: columns of the per-second series as a line chart, in inline SVG.
#pragma once

#include <stdio.h>

#include "client/bots/report/series.h"

enum { CHART_MAX_LINES = 3 };

typedef struct {
    const char *column; // NULL ends the list
    const char *label;
} ChartLine;

typedef struct {
    const char *title;
    const char *unit;
    ChartLine lines[CHART_MAX_LINES];
    double scale;      // from a column's value to the unit
    double least_top;  // the axis reaches at least this, so that noise does not look dramatic
    bool low_is_worse; // where several seconds share a point, the worst is drawn
} ChartSpec;

// The series must not be empty.
void chart_write(FILE *file, const ChartSpec *spec, const Series *series);
