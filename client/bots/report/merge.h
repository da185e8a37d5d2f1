// merge.h: --merge. Adds up reports that were read from files, counting each run once.
#pragma once

#include "client/bots/report/report.h"

// Fills an empty report from at most MAX_PARTS others. One whose runs are all in the others is left
// out. Two that share only some runs are refused, since a sum cannot be taken apart again.
bool merge_reports(Report *into, Report *const *reports, uint32_t count, Error *error);
