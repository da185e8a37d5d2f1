// report_json.h: the report as a file. docs/load-testing.md describes the format.
#pragma once

#include <stdio.h>

#include "client/bots/report/verdict.h"

// Raise the version when a field changes its meaning, or --merge cannot do without a new one.
#define REPORT_FORMAT "sortie-bots-report"
enum { REPORT_VERSION = 1 };

// The report of a run of one day is about three quarters of each.
enum { REPORT_MAX_BYTES = 80 << 20, REPORT_MAX_VALUES = 4000000 };

void report_write_json(FILE *file, const Report *report, const Verdict *verdict);

// Reads any bytes safely. NULL on failure, with an error that starts with `name` and tells which
// field is wrong.
Report *report_read_json(const char *name, const void *bytes, size_t size, Error *error);
