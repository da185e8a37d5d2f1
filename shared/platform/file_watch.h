// file_watch.h: notices at once when a file is written to. Where the system cannot, it notices
// nothing, so its user also looks at the file from time to time.
#pragma once

#include "platform/wakeup.h"

typedef struct FileWatch FileWatch;

FileWatch *file_watch_create(void);
void file_watch_destroy(FileWatch *watch);
// Watches the file that is at `path` at present, in place of any earlier one. Another thread may be
// waiting meanwhile.
void file_watch_follow(FileWatch *watch, const char *path);
// Whether it has been written to since the last call, or is within this time.
bool file_watch_wait(const FileWatch *watch, const Wakeup *interrupt, int32_t timeout_ms);
