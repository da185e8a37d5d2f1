#include "platform/log.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"
#include "platform/clock.h"

const char *const log_level_choices[] = {"debug", "info", "warning", "error", NULL};

static void write_to_stderr(void *context, const char *line) {
    (void)context;
    fputs(line, stderr);
}

Logger log_to_stderr(LogLevel threshold) {
    return (Logger){.write = write_to_stderr, .threshold = threshold};
}

void log_write(const Logger *logger, LogLevel level, const char *format, ...) {
    if (logger->write == NULL || level < logger->threshold) {
        return;
    }
    char message[LOG_LINE_BYTES - 64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_mask_controls(message);

    const struct tm utc = clock_utc();
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", &utc);
    char line[LOG_LINE_BYTES];
    snprintf(line, sizeof line, "%s %s %s\n", stamp, log_level_choices[level], message);
    logger->write(logger->context, line);
}
