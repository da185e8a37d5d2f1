// The server's end of the ENet transport: it answers probes, and lets in only verified addresses.
#include "net/enet_link.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <sodium.h>

#include "base/clock.h"
#include "base/memory.h"
#include "net/auth.h"

enum {
    SPARE_PEERS = 32, // so that a full server can still say that it is full
    COOKIE_WINDOW_US = 30 * US_PER_S,
    FAIR_CHANCE_US = US_PER_S, // to finish connecting or closing
    SOCKET_BUFFER_BYTES = 4 << 20,
    KERNEL_BYTES_PER_DATAGRAM = 1024,
    BUCKETS = UINT8_MAX + 1, // addresses are hashed into these, so forged ones cost no memory
};

static const PeerLimits client_limits = {.bytes_per_sweep = 32 << 10,
                                         .waiting_bytes = 64 << 10,
                                         .messages_ahead = 128,
                                         .malformed = REASON_BAD_MESSAGE};

// Each has an allowance of its own, so that a flood of one kind does not block the others.
typedef enum { REQUEST_INFO, REQUEST_COOKIE, REQUEST_CONNECT, REQUEST_COUNT } Request;
static const uint16_t requests_per_s[REQUEST_COUNT] = {
    [REQUEST_INFO] = 40, [REQUEST_COOKIE] = 4000, [REQUEST_CONNECT] = 4000};

typedef struct {
    EnetLink link;
    uint8_t secret[crypto_shorthash_KEYBYTES];
    int64_t second;
    uint16_t requests[REQUEST_COUNT][BUCKETS]; // in this second
} Listener;

static uint32_t keyed_hash(const Listener *listener, uint32_t host, uint32_t port, int64_t window) {
    const uint64_t words[] = {(uint64_t)host << 32 | port, (uint64_t)window};
    uint8_t digest[crypto_shorthash_BYTES];
    crypto_shorthash(digest, (const uint8_t *)words, sizeof words, listener->secret);
    uint32_t hash = 0;
    memcpy(&hash, digest, sizeof hash);
    return hash;
}

static uint32_t cookie_for_sender(const Listener *listener, int64_t windows_ago) {
    const ENetAddress *from = &listener->link.host->receivedAddress;
    return keyed_hash(listener, from->host, from->port,
                      listener->link.now_us / COOKIE_WINDOW_US - windows_ago);
}

// Addresses that differ only in their last byte never share a bucket.
static uint8_t bucket_of_sender(const Listener *listener) {
    const uint32_t host = address_from_enet(listener->link.host->receivedAddress).host;
    return (uint8_t)(keyed_hash(listener, host >> 8, 0, -1) + host);
}

static bool sender_may_make(Listener *listener, Request request) {
    const int64_t second = listener->link.now_us / US_PER_S;
    if (second != listener->second) {
        listener->second = second;
        memset(listener->requests, 0, sizeof listener->requests);
    }
    uint16_t *made = &listener->requests[request][bucket_of_sender(listener)];
    if (*made == requests_per_s[request]) {
        return false;
    }
    ++*made;
    return true;
}

static bool answer(Listener *listener, const Probe *question) {
    EnetLink *link = &listener->link;
    const bool wants_info = question->kind == PROBE_ASK_INFO;
    if ((!wants_info && question->kind != PROBE_ASK_COOKIE) ||
        !sender_may_make(listener, wants_info ? REQUEST_INFO : REQUEST_COOKIE)) {
        return false;
    }
    const bool may_join = !wants_info && question->version == PROTOCOL_VERSION;
    const Probe reply = {.kind = wants_info ? PROBE_INFO : PROBE_COOKIE,
                         .version = PROTOCOL_VERSION,
                         .token = question->token,
                         .cookie = may_join ? cookie_for_sender(listener, 0) : 0,
                         .info = link->transport.info};
    enet_link_send_probe(link, &link->host->receivedAddress, &reply);
    return true;
}

static bool is_verified_connect(const Listener *listener, const uint8_t *bytes, size_t size) {
    ENetProtocolConnect connect;
    if (size != sizeof(ENetProtocolHeader) + sizeof connect ||
        (bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_MASK) != ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) {
        return false;
    }
    memcpy(&connect, bytes + sizeof(ENetProtocolHeader), sizeof connect);
    const uint32_t cookie = ENET_NET_TO_HOST_32(connect.data);
    return (connect.header.command & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_CONNECT &&
           (cookie == cookie_for_sender(listener, 0) || cookie == cookie_for_sender(listener, 1));
}

// The one that ENet will take, or the peer capacity if there is none.
static PeerId find_free_slot(const EnetLink *link) {
    PeerId id = 0;
    while (id < link->transport.peer_capacity &&
           link->host->peers[id].state != ENET_PEER_STATE_DISCONNECTED) {
        id++;
    }
    return id;
}

static bool is_unsettled(const EnetLink *link, PeerId id) {
    const PeerPhase phase = link->peers[id].phase;
    return phase == PEER_CLOSING ||
           (phase == PEER_HALF_OPEN &&
            link->host->peers[id].state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT);
}

// Of the peers that are half open or closing, the oldest from the address that has the most makes
// way: at once for an address with fewer, and otherwise when it has had a fair chance. Returns its
// slot, or the peer capacity.
static PeerId evict_for(EnetLink *link, uint8_t senders_bucket) {
    const PeerId none = link->transport.peer_capacity;
    uint32_t counts[BUCKETS] = {0};
    PeerId oldest[BUCKETS] = {0};
    uint8_t fullest = 0;
    for (PeerId id = 0; id < none; id++) {
        if (is_unsettled(link, id)) {
            const PeerState *peer = &link->peers[id];
            if (counts[peer->bucket]++ == 0 ||
                peer->since_us < link->peers[oldest[peer->bucket]].since_us) {
                oldest[peer->bucket] = id;
            }
            fullest = counts[peer->bucket] > counts[fullest] ? peer->bucket : fullest;
        }
    }
    const PeerId evicted = oldest[fullest];
    const bool has_had_its_chance = link->now_us - link->peers[evicted].since_us >= FAIR_CHANCE_US;
    if (counts[fullest] == 0 ||
        (counts[fullest] <= counts[senders_bucket] + 1 && !has_had_its_chance)) {
        return none;
    }
    enet_peer_reset(&link->host->peers[evicted]);
    return evicted;
}

static bool reserve_slot(Listener *listener) {
    EnetLink *link = &listener->link;
    const PeerId none = link->transport.peer_capacity;
    const uint8_t bucket = bucket_of_sender(listener);
    const PeerId free_slot = find_free_slot(link);
    const PeerId id = free_slot != none ? free_slot : evict_for(link, bucket);
    if (id != none) {
        link->peers[id] =
            (PeerState){.phase = PEER_HALF_OPEN, .bucket = bucket, .since_us = link->now_us};
    }
    return id != none;
}

static bool screen(EnetLink *link, const uint8_t *bytes, size_t size) {
    Listener *listener = (Listener *)link;
    Probe probe;
    if (probe_read(bytes, size, &probe)) {
        link->transport.totals.rejected += !answer(listener, &probe);
        return false;
    }
    const bool is_admitted = is_verified_connect(listener, bytes, size) &&
                             sender_may_make(listener, REQUEST_CONNECT) && reserve_slot(listener);
    link->transport.totals.rejected += !is_admitted;
    return is_admitted;
}

static void explain_bind_failure(Address address, int cause, Error *error) {
    if (cause == EADDRINUSE) {
        error_set(error,
                  "UDP port %u is already in use; stop the other program or choose another --port",
                  address.port);
    } else if (cause == EADDRNOTAVAIL) {
        error_set(error, "%s is not an address of this machine; check --bind",
                  address_host_text(address.host).text);
    } else {
        error_set(error, "cannot listen on %s: %s", address_text(address).text, strerror(cause));
    }
}

Transport *enet_transport_listen(ListenSetup setup, Error *error) {
    Listener *listener = memory_alloc(1, sizeof *listener);
    const ENetAddress address = address_to_enet(setup.address);
    const uint32_t peers = min_uint(setup.max_clients + SPARE_PEERS, ENET_PROTOCOL_MAXIMUM_PEER_ID);
    if (!enet_link_open(&listener->link, &address, peers, client_limits)) {
        explain_bind_failure(setup.address, errno, error);
        free(listener);
        return NULL;
    }
    listener->link.screen = screen;
    auth_random(listener->secret, sizeof listener->secret);
    const ENetSocket socket = listener->link.host->socket;
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    return &listener->link.transport;
}

bool enet_transport_buffer_suffices(const Transport *transport) {
    int granted = 0;
    socklen_t size = sizeof granted;
    getsockopt(enet_transport_socket(transport), SOL_SOCKET, SO_RCVBUF, (void *)&granted, &size);
    return (uint32_t)granted >= transport->peer_capacity * KERNEL_BYTES_PER_DATAGRAM;
}
