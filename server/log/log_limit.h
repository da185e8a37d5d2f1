// log_limit.h: decides which lines are logged, so that a repeated fault cannot flood the log.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { LOG_FAULT_KINDS = 64 };

// Each allowance is the time until which it has been spent. Zeroed is unspent.
typedef struct {
    int64_t players_us, events_us, faults_us;
    int64_t fault_kinds_us[LOG_FAULT_KINDS];
} LogLimit;

// `line` is as log_write makes it. Warnings and errors that differ only in numbers are one kind.
// Lines about a player have an allowance of their own, so that players cannot hide the host's.
bool log_limit_allows(LogLimit *limit, const char *line, int64_t now_us);
