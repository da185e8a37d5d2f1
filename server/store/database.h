// database.h: the rows of lifetime scores and bans in SQLite. Every call may wait for the disk, and
// for other servers that share the file; store.h keeps that away from the tick.
#pragma once

#include "server/store/bans.h"
#include "server/store/database_file.h"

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
// The caller destroys the list, also on failure. `*unusable` counts rows that keep nobody out
// although they seem meant to: badly edited ones, and those past BANS_MAX.
bool database_read_bans(Database *database, BanList *bans, uint32_t *unusable, Error *error);
