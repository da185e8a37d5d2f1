#include "platform/wakeup.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/memory.h"
#include "platform/posix/waiting.h"

Wakeup *wakeup_create(Error *error) {
    const int fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (fd < 0) {
        error_set(error, "%s", strerror(errno));
        return NULL;
    }
    Wakeup *wakeup = memory_alloc(1, sizeof *wakeup);
    wakeup->fd = fd;
    return wakeup;
}

void wakeup_destroy(Wakeup *wakeup) {
    close(wakeup->fd);
    free(wakeup);
}

void wakeup_signal(const Wakeup *wakeup) {
    eventfd_write(wakeup->fd, 1);
}

void wakeup_clear(const Wakeup *wakeup) {
    eventfd_t signals = 0;
    eventfd_read(wakeup->fd, &signals);
}

bool wakeup_wait(const Wakeup *wakeup, int32_t timeout_ms) {
    return await_readable(-1, wakeup, timeout_ms).is_interrupted;
}
