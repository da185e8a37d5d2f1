// state.h: what the directory's files share.
#pragma once

#include "base/rate_limit.h"
#include "net/wire.h"
#include "server/directory/directory.h"

typedef enum {
    ROLE_NONE, // the place is free, or its connection has yet to speak
    ROLE_VISITOR,
    ROLE_SERVER,
    ROLE_INTRODUCED,
    ROLE_RELAYED
} Role;

typedef struct {
    Role role;
    uint32_t generation; // of the place, so that a relay's number is never another player's
    AddressGroup group;
    int64_t expires_us;
    RateLimit questions;

    InviteCode code; // a server's
    PeerId server;   // a client's
    RateLimit up, down;
} Peer;

struct Directory {
    Transport above; // only its data: the wire wants somewhere to count
    Wire *wire;
    DirectoryLimits limits;
    Logger log;
    int64_t now_us, tended_us, swept_us, busy_us;
    RateLimit pages;
    DirectoryStats stats;
    Peer peers[DIRECTORY_PLACES];
    Registration registrations[DIRECTORY_PLACES];
};

void directory_send(Directory *directory, PeerId to, DirectoryMessage *message);
void directory_set_role(Directory *directory, PeerId id, Role role);
// Tells it why, and frees its place. A server's clients go with it.
void directory_dismiss(Directory *directory, PeerId id, Reason reason);

// DIRECTORY_PLACES if there is none.
PeerId registry_find(const Directory *directory, const InviteCode *code);
void registry_take(Directory *directory, PeerId id, const Registration *registration);
void registry_send_pages(Directory *directory, PeerId to, uint32_t first_place);

void introduction_make(Directory *directory, PeerId client, const DirectoryMessage *join);

void relay_open(Directory *directory, PeerId client);
void relay_from_client(Directory *directory, PeerId client, DirectoryMessage *cargo);
void relay_from_server(Directory *directory, PeerId server, DirectoryMessage *cargo);
