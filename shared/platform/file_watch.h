// file_watch.h: a descriptor that becomes readable when a file is written to.
#pragma once

typedef struct {
    int fd; // -1 if the system has none to give
    int watched;
} FileWatch;

FileWatch file_watch_create(void);
void file_watch_destroy(FileWatch *watch);
// Watches the file that is at `path` at present, in place of any earlier one.
void file_watch_follow(FileWatch *watch, const char *path);
void file_watch_clear(const FileWatch *watch);
