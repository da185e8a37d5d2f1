// chart.h: a report's figures as a line chart, in inline SVG. Its baseline's lines are dashed.
#pragma once

#include <stdio.h>

#include "client/bots/report/report.h"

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

// Columns of the series, which must not be empty, against time.
void chart_write_seconds(FILE *file, const ChartSpec *spec, const Report *report);
// Key figures of a search's steps, of which there must be one, against bots.
void chart_write_steps(FILE *file, const ChartSpec *spec, const Report *report);
