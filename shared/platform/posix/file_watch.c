#include "platform/file_watch.h"

#include <stdlib.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/memory.h"
#include "platform/posix/waiting.h"

struct FileWatch {
    int fd; // -1 if the system has none to give
    int watched;
};

FileWatch *file_watch_create(void) {
    FileWatch *watch = memory_alloc(1, sizeof *watch);
    *watch = (FileWatch){.fd = inotify_init1(IN_CLOEXEC | IN_NONBLOCK), .watched = -1};
    return watch;
}

void file_watch_destroy(FileWatch *watch) {
    if (watch->fd >= 0) {
        close(watch->fd);
    }
    free(watch);
}

void file_watch_follow(FileWatch *watch, const char *path) {
    const int earlier = watch->watched;
    watch->watched = inotify_add_watch(watch->fd, path, IN_MODIFY);
    if (earlier >= 0 && earlier != watch->watched) {
        inotify_rm_watch(watch->fd, earlier);
    }
}

bool file_watch_wait(const FileWatch *watch, const Wakeup *interrupt, int32_t timeout_ms) {
    const bool was_written = await_readable(watch->fd, interrupt, timeout_ms).is_readable;
    char events[4096];
    while (was_written && read(watch->fd, events, sizeof events) > 0) {
    }
    return was_written;
}
