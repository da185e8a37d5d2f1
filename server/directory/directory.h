// directory.h: the directory itself, which lists, introduces and relays. It is handed a path and
// the time, and keeps nothing that it is not told again.
#pragma once

#include "directory/message.h"
#include "net/transport.h"
#include "platform/log.h"

// The rest of its places are for those who join or ask for the list.
enum { DIRECTORY_MAX_SERVERS = 3000, DIRECTORY_MAX_RELAYED = 800 };

typedef struct {
    int32_t max_servers, max_relayed;
    int32_t max_per_address; // connections of any kind; loopback is exempt
    int32_t relay_kib_per_s; // for one player, each way
} DirectoryLimits;

typedef struct {
    uint32_t connections, servers, listed, relayed;
    uint64_t registrations, introductions, unknown_invites, relays, refusals, pages;
    uint64_t relayed_datagrams, relayed_bytes, dropped_datagrams, bad_messages;
    TransportTotals traffic;
} DirectoryStats;

typedef struct Directory Directory;

// Takes over the path.
Directory *directory_create(NetPath *path, const Identity *identity, DirectoryLimits limits,
                            Logger log);
// Says goodbye to everyone.
void directory_destroy(Directory *directory);

// Call it whenever datagrams wait. Returns when to call again if none come.
int64_t directory_update(Directory *directory, int64_t now_us);

ServerKey directory_key(const Directory *directory);
DirectoryStats directory_stats(const Directory *directory);
// Returns how many. `entries` has room for max_servers.
uint32_t directory_copy_list(const Directory *directory, ListEntry *entries);
