// database.h: the rows of scores, bans, tags and visits in SQLite. Every call may wait for the
// disk, and for other servers that share the file; store.h keeps that away from the tick.
#pragma once

#include "server/store/bans.h"
#include "server/store/database_file.h"
#include "server/store/tags.h"

typedef struct {
    PlayerKey key;
    char name[NAME_BYTES];
    int64_t points, deaths;
} Score;

enum {
    VISITS_KEPT_DAYS = 30,
    VISITS_MAX = 100000,
    VISITS_AFTER_TRIM = 90000,
    VISITS_SPARED_PER_ADDRESS = 100,
};

// When a key last went by a name.
typedef struct {
    PlayerKey key;
    char name[NAME_BYTES];
    bool has_address; // not once it has been forgotten
    Address address;
    int64_t seen_unix_s;
} Visit;

typedef enum {
    VISITS_LIKE,    // with the text in their name, at the start of their key, or as their address
    VISITS_OF_KEY,  // whose key starts with these digits
    VISITS_NAMED_IN // whose name is the text, or its first words
} VisitSearch;

typedef enum {
    CHANGE_ADD_SCORE,
    CHANGE_ADD_BAN,
    CHANGE_REMOVE_BAN,
    CHANGE_SET_TAG,
    CHANGE_REMOVE_TAG
} ChangeKind;

typedef struct {
    ChangeKind kind;
    union {
        Score score; // added to the key's totals
        Ban ban;
        Tag tag;
    };
} Change;

// All of them, or none.
bool database_apply(Database *database, const Change *changes, size_t count, Error *error);
// Past VISITS_MAX it erases the oldest, and first those beyond an address's latest
// VISITS_SPARED_PER_ADDRESS.
bool database_add_visits(Database *database, const Visit *visits, size_t count, Error *error);
// Erases old visits, and bans and tags that ended long ago.
bool database_forget_old(Database *database, Error *error);

// The best `*count` players; sets it to how many there were.
bool database_read_top(Database *database, Score *scores, uint32_t *count, Error *error);
// The caller destroys the list, also on failure. `*unusable` counts rows that keep nobody out
// although they seem meant to: badly edited ones, and those past BANS_MAX.
bool database_read_bans(Database *database, BanList *bans, uint32_t *unusable, Error *error);
// The caller destroys the lists, also on failure.
bool database_read_tags(Database *database, TagList tags[TAG_KIND_COUNT], Error *error);
// The latest `*count`; sets it to how many there were. Whoever has a lifetime score is found
// however long ago they came.
bool database_read_visits(Database *database, VisitSearch search, const char *text, Visit *visits,
                          uint32_t *count, Error *error);
