#include "platform/terminal.h"

#include <errno.h>
#include <unistd.h>

#include "platform/posix/waiting.h"

enum { BACKGROUND_RETRY_MS = 1000 };

static bool is_in_background(void) {
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground >= 0 && foreground != getpgrp();
}

size_t terminal_read(char *bytes, size_t capacity, const Wakeup *interrupt) {
    while (!await_readable(STDIN_FILENO, interrupt, WAIT_FOR_EVER).is_interrupted) {
        const ssize_t size = read(STDIN_FILENO, bytes, capacity);
        if (size >= 0) {
            return (size_t)size;
        }
        const int cause = errno;
        if (cause == EIO && is_in_background()) {
            // What was typed is for the shell. The console works again after `fg`.
            wakeup_wait(interrupt, BACKGROUND_RETRY_MS);
        } else if (cause != EAGAIN && cause != EINTR) {
            break;
        }
    }
    return 0;
}

void terminal_write(FILE *stream, const char *bytes, size_t size) {
    write_fully(fileno(stream), bytes, size, WAIT_FOR_EVER);
}
