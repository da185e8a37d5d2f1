// store_file.h: keeps the store's database open on whichever file has its path, while people and
// scripts replace, copy over and delete it. Every call may wait for the disk.
#pragma once

#include <stdatomic.h>

#include "platform/file.h"
#include "platform/file_watch.h"
#include "platform/log.h"
#include "server/store/database.h"

typedef struct {
    Logger log;
    bool is_on_disk;
    char folder[PATH_BYTES];
    DatabasePath path;
    FileWatch *watch;

    Database *database;
    FileStatus seen;  // the file that `database` has open, at the last look
    int64_t revision; // whose bans the store has read; reset when they must be read again

    // Any thread may read these two.
    atomic_bool is_unusable;     // what is at the path cannot be opened
    atomic_bool has_lost_scores; // with a file that was destroyed
} StoreFile;

// With no folder, the database is in memory. The caller closes it, also on failure.
DatabaseOpening store_file_open(StoreFile *file, const char *folder, Logger log, Error *error);
void store_file_close(StoreFile *file);

// Neither of these takes a lock on the file.
bool store_file_has_changed(const StoreFile *file);
bool store_file_is_missing(const StoreFile *file);

// `database` may be used only after one of these has succeeded. The second is for a missing file;
// it falls back on the `known` bans and tags if the old file cannot be read.
bool store_file_follow(StoreFile *file, Error *error);
bool store_file_recreate(StoreFile *file, const Change *known, size_t count, Error *error);

// So that the next look does not take this server's own writing for another program's.
void store_file_note_own_writing(StoreFile *file);
// Improves the error of a failed read or write: SQLite reports an emptied file as "no such table".
void store_file_diagnose(StoreFile *file, Error *error);
