// store.h: scores, bans, tags and visits, saved by a thread of their own. Changes that the disk
// will not take wait in memory and are tried again. A file that is replaced is followed, and one
// that is deleted is written again. Any thread may call these; only those that say so can wait for
// the disk.
#pragma once

#include "platform/log.h"
#include "server/store/database.h"

typedef struct Store Store;

// Waits for the disk. With no folder, everything is kept in memory.
DatabaseOpening store_open(const char *folder, Logger log, Store **store, Error *error);
// Saves what is waiting. If the disk has not answered by the deadline, returns false, and
// the store must not be destroyed. Both are safe on NULL.
bool store_stop(Store *store, int64_t deadline_us);
void store_destroy(Store *store);
// After store_stop: false, with the cause, if any score or ban was lost. Safe on NULL.
bool store_kept_everything(Store *store, Error *error);

// From then on, a `server.key` that is deleted is written again with this key.
void store_guard_key(Store *store, const Identity *identity);

void store_add_score(Store *store, const Score *score);
// In force at once.
bool store_add_ban(Store *store, const Ban *ban, int64_t now_us, Error *error);
bool store_remove_ban(Store *store, int64_t id, Error *error);
// A moderator is kept out only by their key, so that no moderator can ban another by address.
bool store_find_ban(Store *store, const PlayerKey *key, Address address, int64_t now_us, Ban *ban);
// Those in force. The caller destroys the list.
BanList store_list_bans(Store *store, int64_t now_us);
// Each ban that another server has made, once.
bool store_take_external_ban(Store *store, int64_t now_us, Ban *ban);

// In force at once.
bool store_set_tag(Store *store, const Tag *tag, int64_t now_us, Error *error);
bool store_remove_tag(Store *store, TagKind kind, const PlayerKey *key, Error *error);
bool store_has_tag(Store *store, TagKind kind, const PlayerKey *key, int64_t now_us);
// Those in force. The caller destroys the list.
TagList store_list_tags(Store *store, TagKind kind, int64_t now_us);

// Saved within 2 s. One that finds no room to wait in is dropped, and does not count as lost.
void store_note_visit(Store *store, const Visit *visit);

// These wait for the disk.
bool store_flush(Store *store, Error *error);
bool store_read_top(Store *store, Score *scores, uint32_t *count, Error *error);
bool store_read_visits(Store *store, VisitSearch search, const char *text, Visit *visits,
                       uint32_t *count, Error *error);

typedef struct {
    uint64_t failures; // attempts to read or write
    uint64_t lost;     // changes that found no room to wait in
    uint32_t waiting;
} StoreStats;

StoreStats store_stats(Store *store);
