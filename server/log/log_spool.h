// log_spool.h: a log that any thread may write to without waiting for its reader. Lines that come
// too fast, or that find the buffer full, are left out and counted, and the log says how many.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "platform/log.h"

typedef struct LogSpool LogSpool;

LogSpool *log_spool_create(FILE *stream);
// Writes what is left. If the reader has not taken it by the deadline, returns false, and the
// spool must not be destroyed.
bool log_spool_stop(LogSpool *spool, int64_t deadline_us);
void log_spool_destroy(LogSpool *spool);

Logger log_spool_logger(LogSpool *spool, LogLevel threshold);
uint64_t log_spool_dropped(const LogSpool *spool);
