// results_line.h: a round as one line of JSON. It is a stored format: fields are only ever added,
// and any other change raises RESULTS_FORMAT.
#pragma once

#include "server/core/round_record.h"

enum { RESULTS_FORMAT = 1 };

// With its newline. The caller frees it. `replay` is a path, or NULL.
char *results_line(const RoundRecord *record, int64_t started_unix_s, const char *replay);
