// Carries a game's sealed datagrams between a client that asked and the server it was introduced
// to.
#include "server/directory/state.h"

#include "platform/clock.h"

enum {
    RELAY_LASTS_US = 10 * US_PER_S, // after the client last asked
    BURST_US = 8 * US_PER_S,        // at the usual rate, enough for the largest map
    COST_BESIDE_BYTES = 96,         // the headers, so that small datagrams are not free
};

// Never 0, which stands for no relay.
static uint32_t relay_number(const Directory *directory, PeerId client) {
    return (directory->peers[client].generation % UINT16_MAX + 1) * DIRECTORY_PLACES + client;
}

void relay_open(Directory *directory, PeerId client) {
    Peer *peer = &directory->peers[client];
    if (peer->role != ROLE_RELAYED) {
        if (directory->stats.relayed >= (uint32_t)directory->limits.max_relayed) {
            directory_dismiss(directory, client, REASON_RELAY_FULL);
            return;
        }
        directory_set_role(directory, client, ROLE_RELAYED);
        directory->stats.relays++;
        log_write(&directory->log, LOG_INFO, "player %s is relayed to %s",
                  address_text(wire_peer_address(directory->wire, client)).text,
                  address_text(wire_peer_address(directory->wire, peer->server)).text);
    }
    peer->expires_us = directory->now_us + RELAY_LASTS_US;
    directory_send(directory, client, &(DirectoryMessage){.kind = DIRECTORY_RELAYING});
}

static void carry(Directory *directory, RateLimit *allowance, PeerId to, DirectoryMessage *cargo) {
    const size_t size = cargo->cargo.bytes.size;
    const int64_t cost_us = (int64_t)(size + COST_BESIDE_BYTES) * US_PER_S /
                            ((int64_t)directory->limits.relay_kib_per_s << 10);
    if (!rate_limit_spend(allowance, cost_us, BURST_US, directory->now_us)) {
        directory->stats.dropped_datagrams++;
        return;
    }
    directory_send(directory, to, cargo);
    directory->stats.relayed_datagrams++;
    directory->stats.relayed_bytes += size;
}

void relay_from_client(Directory *directory, PeerId client, DirectoryMessage *cargo) {
    Peer *peer = &directory->peers[client];
    cargo->kind = DIRECTORY_NAMED_CARGO;
    cargo->cargo.relay = relay_number(directory, client);
    cargo->cargo.client = wire_peer_address(directory->wire, client);
    carry(directory, &peer->up, peer->server, cargo);
}

void relay_from_server(Directory *directory, PeerId server, DirectoryMessage *cargo) {
    const PeerId client = cargo->cargo.relay % DIRECTORY_PLACES;
    Peer *peer = &directory->peers[client];
    if (peer->role != ROLE_RELAYED || peer->server != server ||
        cargo->cargo.relay != relay_number(directory, client)) {
        directory->stats.dropped_datagrams++;
        return;
    }
    cargo->kind = DIRECTORY_CLIENT_CARGO;
    carry(directory, &peer->down, client, cargo);
}
