// database_file.h: the file sortie.db as a whole: making, checking, upgrading and copying it. Every
// call may wait for the disk, and for other programs that use the file.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "server/store/state_folder.h"

#define DATABASE_FILE_NAME "sortie.db"

enum { SCHEMA_VERSION = 2, DATABASE_OPENING_PATIENCE_MS = 10000 };

typedef struct sqlite3 Database;

typedef struct {
    char text[PATH_BYTES + sizeof DATABASE_FILE_NAME];
} DatabasePath;

DatabasePath database_path(const char *folder);

typedef enum {
    DATABASE_OPENED,
    DATABASE_LOCKED,      // by another program, for longer than the caller would wait
    DATABASE_UNAVAILABLE, // it could not be made or read
    DATABASE_REFUSED      // newer, damaged, empty or not ours; it was left as it was
} DatabaseOpening;

// Opens a file that exists, and upgrades it. With no path, makes a database in memory.
DatabaseOpening database_open(const char *path, int32_t patience_ms, Database **database,
                              Error *error);
// Opens it only to read, so an older one stays as it is.
DatabaseOpening database_open_to_read(const char *path, Database **database, Error *error);
// Safe on NULL.
void database_close(Database *database);

// Makes the file appear whole, as a copy of `source`, or with no rows if that is NULL. If another
// server has just made it, that file is kept. DATABASE_REFUSED means that `source` is not sound.
DatabaseOpening database_create(const char *path, Database *source, Error *error);
// Puts a checked copy at `path`, in one step. On failure, whatever was there is untouched.
bool database_back_up(Database *source, const char *path, Error *error);

// These three return false with the cause of SQLite's latest failure.
bool database_fail(Database *database, Error *error);
bool database_execute(Database *database, const char *sql, Error *error);
// Commits if all went well, and otherwise undoes it.
bool database_end_transaction(Database *database, bool went_well, Error *error);

// A number that changes when another program has written through SQLite.
bool database_read_revision(Database *database, int64_t *revision, Error *error);
// Whether an earlier release's file has been copied over it.
bool database_is_outdated(Database *database);
// SQLite may not notice that the file was copied over, and would mix its old pages with the new.
void database_forget_cache(Database *database);
