#include "client/bots/run/progress.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"

#define ERASE_LINE "\r\033[K"

Progress progress_create(FILE *file) {
    const char *terminal = getenv("TERM");
    const bool is_dumb = terminal != NULL && strcmp(terminal, "dumb") == 0;
    return (Progress){.file = file, .live = isatty(fileno(file)) && !is_dumb};
}

// A live line that wrapped could not be erased.
static int live_columns(const Progress *progress) {
    struct winsize size = {0};
    ioctl(fileno(progress->file), TIOCGWINSZ, &size);
    return (size.ws_col > 0 ? size.ws_col : 80) - 1;
}

void progress_show(Progress *progress, const char *phase, uint32_t requested,
                   const Second *second) {
    char line[256];
    snprintf(line, sizeof line,
             "%-10s %.0f/%" PRIu32
             " bots  rtt p99 %s ms  tick p99 %s ms  tester %.0f%%  %s ticks/s",
             phase, second->values[COLUMN_PLAYING], requested,
             number_text(second_value(second, "rtt_ms.p99")).text,
             number_text(second_value(second, "server_tick_ms.p99")).text,
             100 * second->values[COLUMN_GENERATOR_LOAD],
             number_text(round(second_value(second, "server_ticks_per_s"))).text);
    if (progress->live) {
        fprintf(progress->file, ERASE_LINE "%.*s", live_columns(progress), line);
    } else {
        fprintf(progress->file, "%s\n", line);
    }
    progress->line_open = progress->live;
    fflush(progress->file);
}

void progress_say(Progress *progress, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_mask_controls(line);
    fprintf(progress->file, "%s%s\n", progress->line_open ? ERASE_LINE : "", line);
    progress->line_open = false;
    fflush(progress->file);
}
