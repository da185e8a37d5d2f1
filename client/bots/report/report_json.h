// report_json.h: the report as a file. docs/load-test-report.md describes the format.
#pragma once

#include <stdio.h>

#include "client/bots/report/verdict.h"

// Raise the version when a field changes its meaning, or --merge cannot do without a new one.
#define REPORT_FORMAT "sortie-bots-report"
enum { REPORT_VERSION = 1 };

// The report of a run of one day is about three quarters of each.
enum { REPORT_MAX_BYTES = 80 << 20, REPORT_MAX_VALUES = 4000000 };

// One statistic is not a whole distribution, so a key figure has a flat name: rtt_ms_p99.
void report_key_figure_field(size_t index, char field[FIGURE_NAME_BYTES]);

void report_write_json(FILE *file, const Report *report, const Verdict *verdict);

// Reads any bytes safely. NULL on failure, with an error that starts with `name` and tells which
// field is wrong.
Report *report_read_json(const char *name, const void *bytes, size_t size, Error *error);
// The same, for a report that is only compared with: it has `stated` figures and no histograms.
Report *report_read_baseline(const char *name, const void *bytes, size_t size, Error *error);
