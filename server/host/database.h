// database.h: lifetime scores and bans in SQLite. Every call may wait for the disk, and for other
// servers that share the file; store.h keeps that away from the tick.
#pragma once

#include "server/host/bans.h"

enum { SCHEMA_VERSION = 1 };

typedef struct sqlite3 Database;

typedef enum {
    DATABASE_OPENED,
    DATABASE_UNAVAILABLE, // it could not be made or read
    DATABASE_REFUSED      // newer, damaged or not ours; it was left as it was
} DatabaseOpening;

// Makes the file if there is none. With no path, the database lives in memory.
DatabaseOpening database_open(const char *path, Database **database, Error *error);
void database_close(Database *database);

typedef struct {
    PlayerKey key;
    char name[NAME_BYTES];
    int64_t points, deaths;
} Score;

typedef enum { CHANGE_ADD_SCORE, CHANGE_ADD_BAN, CHANGE_REMOVE_BAN } ChangeKind;

typedef struct {
    ChangeKind kind;
    union {
        Score score; // added to the key's totals
        Ban ban;
    };
} Change;

// All of them, or none.
bool database_apply(Database *database, const Change *changes, size_t count, Error *error);

// The best `*count` players; sets it to how many there were.
bool database_read_top(Database *database, Score *scores, uint32_t *count, Error *error);
// The caller destroys the list, also on failure.
bool database_read_bans(Database *database, BanList *bans, Error *error);
// A number that changes when another program has written.
bool database_read_revision(Database *database, int64_t *revision, Error *error);
