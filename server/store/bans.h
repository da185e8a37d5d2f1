// bans.h: who may not join, and for how long.
#pragma once

#include "net/address.h"
#include "protocol/protocol.h"
#include "server/store/player_key.h"
#include "server/store/term.h"

enum { BANS_MAX = 10000, BAN_REASON_BYTES = 128 };

// Keeps out its key, its addresses, or both.
typedef struct {
    int64_t id; // random, so that servers that share a database need not agree on it
    bool has_key, has_range;
    PlayerKey key;
    AddressRange range;
    char name[NAME_BYTES];
    char reason[BAN_REASON_BYTES];
    Term term;
    bool is_unapplied; // made by another server, and not yet applied to those playing here
} Ban;

// Gives it an id and its term. `seconds` may be TERM_FOR_EVER.
void ban_start(Ban *ban, int64_t seconds, int64_t now_us);
// What the banned player is told. `out` holds CHAT_BYTES.
void ban_explain(const Ban *ban, int64_t now_us, char *out);

// With no `address`, only the key counts.
bool ban_covers(const Ban *ban, const PlayerKey *key, const Address *address);

// Zeroed is empty.
typedef struct {
    Ban *items;
    uint32_t count, capacity;
} BanList;

// False if it holds BANS_MAX that are still in force.
bool ban_list_add(BanList *list, const Ban *ban, int64_t now_us);
void ban_list_remove(BanList *list, int64_t id);
// The longest of those in force that cover them, or NULL.
const Ban *ban_list_find(const BanList *list, const PlayerKey *key, const Address *address,
                         int64_t now_us);
// Replaces the list with one just read. Bans that it already knew keep their ends; the rest are
// marked as unapplied.
void ban_list_refresh(BanList *list, BanList fresh);
void ban_list_destroy(BanList *list);
