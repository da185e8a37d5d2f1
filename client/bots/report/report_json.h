// report_json.h: the report as a file. docs/load-testing.md describes the format.
#pragma once

#include <stdio.h>

#include "client/bots/report/verdict.h"

// Raise the version when a field changes its meaning, or --merge comes to need a new one.
#define REPORT_FORMAT "sortie-bots-report"
enum { REPORT_VERSION = 1 };

// The report of a run of one day is about two thirds of each.
enum { REPORT_MAX_BYTES = 80 << 20, REPORT_MAX_VALUES = 4000000 };

void report_write_json(FILE *file, const Report *report, const Verdict *verdict);

// Reads any bytes safely, and adds the report in them to `merged`. On failure `merged` is
// untouched, and the error starts with `name` and tells which field is wrong.
bool report_merge_json(Report *merged, const char *name, const void *bytes, size_t size,
                       Error *error);
