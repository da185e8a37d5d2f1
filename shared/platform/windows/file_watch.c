// Windows tells of a write only once its cache is flushed, so this leaves it to the user's own
// looks.
#include "platform/file_watch.h"

#include <stddef.h>

FileWatch *file_watch_create(void) {
    return NULL;
}

void file_watch_destroy(FileWatch *watch) {
    (void)watch;
}

void file_watch_follow(FileWatch *watch, const char *path) {
    (void)watch, (void)path;
}

bool file_watch_wait(const FileWatch *watch, const Wakeup *interrupt, int32_t timeout_ms) {
    (void)watch;
    wakeup_wait(interrupt, timeout_ms);
    return false;
}
