// log_limit.h: decides which lines are logged, so that a repeated fault cannot flood the log.
#pragma once

#include "base/rate_limit.h"

enum { LOG_FAULT_KINDS = 64 };

// Zeroed is unspent.
typedef struct {
    RateLimit players, events, faults;
    RateLimit fault_kinds[LOG_FAULT_KINDS];
} LogLimit;

// `line` is as log_write makes it. Warnings and errors that differ only in numbers are one kind.
// Lines about a player have an allowance of their own, so that players cannot hide the host's.
bool log_limit_allows(LogLimit *limit, const char *line, int64_t now_us);
