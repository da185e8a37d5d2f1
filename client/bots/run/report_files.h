// report_files.h: the files that the tester reads and writes, checked so that none is lost.
#pragma once

#include <stdio.h>

#include "client/bots/report/verdict.h"
#include "client/bots/run/config.h"

// Call before the run, so that an hour's result is not lost to a typo. Changes no file.
bool report_files_check(const Config *config, Error *error);
// Fills an empty report from the files to merge. Refuses one that an output would destroy.
bool report_files_merge(const Config *config, Report *report, Error *error);

// Leaves `*baseline` NULL without --baseline. Refuses one that an output would destroy.
bool report_files_read_baseline(const Config *config, Report **baseline, Error *error);

typedef void (*ReportWriter)(FILE *file, const Report *report, const Verdict *verdict);

// Does nothing for an empty path.
bool report_files_save(const Config *config, const char *path, ReportWriter writer,
                       const Report *report, const Verdict *verdict, Error *error);
