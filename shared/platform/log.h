// log.h: one line per event, with time and level.
#pragma once

#include "base/error.h"

typedef enum { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;
extern const char *const log_level_choices[]; // their names, and then NULL

enum { LOG_LINE_BYTES = 1024 };

// A logger with no `write` is silent.
typedef struct {
    void (*write)(void *context, const char *line); // the line ends in its only newline
    void *context;
    LogLevel threshold;
} Logger;

Logger log_to_stderr(LogLevel threshold);
// Control characters in the arguments become '?', so that nobody can forge a line.
void log_write(const Logger *logger, LogLevel level, const char *format, ...) PRINTF_LIKE(3, 4);
