#include "platform/posix/waiting.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "base/memory.h"

Readiness await_readable(int fd, const Wakeup *interrupt, int32_t timeout_ms) {
    struct pollfd watched[] = {{.fd = fd, .events = POLLIN},
                               {.fd = interrupt != NULL ? interrupt->fd : -1, .events = POLLIN}};
    while (poll(watched, COUNT_OF(watched), timeout_ms) < 0 && errno == EINTR) {
    }
    return (Readiness){watched[0].revents != 0, watched[1].revents != 0};
}

bool write_fully(int fd, const char *bytes, size_t size, int32_t patience_ms) {
    while (size > 0) {
        const ssize_t written = write(fd, bytes, size);
        struct pollfd writable = {.fd = fd, .events = POLLOUT};
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR && (errno != EAGAIN || poll(&writable, 1, patience_ms) == 0)) {
            return false;
        }
    }
    return true;
}
