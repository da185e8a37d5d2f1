#include "server/store/file_watch.h"

#include <sys/inotify.h>
#include <unistd.h>

FileWatch file_watch_create(void) {
    return (FileWatch){.fd = inotify_init1(IN_CLOEXEC | IN_NONBLOCK), .watched = -1};
}

void file_watch_destroy(FileWatch *watch) {
    if (watch->fd >= 0) {
        close(watch->fd);
    }
    watch->fd = -1;
}

void file_watch_follow(FileWatch *watch, const char *path) {
    const int earlier = watch->watched;
    watch->watched = inotify_add_watch(watch->fd, path, IN_MODIFY);
    if (earlier >= 0 && earlier != watch->watched) {
        inotify_rm_watch(watch->fd, earlier);
    }
}

void file_watch_clear(const FileWatch *watch) {
    char events[4096];
    while (watch->fd >= 0 && read(watch->fd, events, sizeof events) > 0) {
    }
}
