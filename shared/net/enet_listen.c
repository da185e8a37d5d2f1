// The server's end of the ENet transport: it answers probes, and lets in only verified addresses.
#include "net/enet_link.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <sodium.h>
#ifdef __linux__
#include <linux/filter.h>
#endif

#include "base/clock.h"
#include "base/memory.h"
#include "net/auth.h"

enum {
    SPARE_PEERS = 32, // so that a full server can still say that it is full
    COOKIE_WINDOW_US = 30 * US_PER_S,
    EVICT_HALF_OPEN_US = US_PER_S,
    MAX_WAITING_BYTES = 64 << 10,
    MAX_BYTES_IN_PER_S = 64 << 10,
    SOCKET_BUFFER_BYTES = 4 << 20,
    KERNEL_BYTES_PER_DATAGRAM = 1024,
    // Each second, an address may ask for this many cookies, or a hundredth as many server entries.
    PROBE_ALLOWANCE = 4000,
    INFO_PROBE_COST = 100,
    PROBE_BUCKETS = 256,
};

typedef struct {
    EnetLink link;
    uint8_t secret[crypto_shorthash_KEYBYTES];
    int64_t probe_second;
    uint16_t probe_spending[PROBE_BUCKETS];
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

static bool sender_can_afford(Listener *listener, uint16_t cost) {
    const int64_t second = listener->link.now_us / US_PER_S;
    if (second != listener->probe_second) {
        listener->probe_second = second;
        memset(listener->probe_spending, 0, sizeof listener->probe_spending);
    }
    const uint32_t bucket =
        keyed_hash(listener, listener->link.host->receivedAddress.host, 0, -1) % PROBE_BUCKETS;
    if (listener->probe_spending[bucket] + cost > PROBE_ALLOWANCE) {
        return false;
    }
    listener->probe_spending[bucket] += cost;
    return true;
}

static bool answer(Listener *listener, const Probe *question) {
    EnetLink *link = &listener->link;
    const bool wants_info = question->kind == PROBE_ASK_INFO;
    if ((!wants_info && question->kind != PROBE_ASK_COOKIE) ||
        !sender_can_afford(listener, wants_info ? INFO_PROBE_COST : 1)) {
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

typedef struct {
    PeerId first_free, oldest_half_open, senders_oldest; // or the peer capacity
    uint32_t senders_half_open;
} Census;

static void keep_older(const EnetLink *link, PeerId *oldest, PeerId id) {
    if (*oldest == link->transport.peer_capacity ||
        link->peers[id].since_us < link->peers[*oldest].since_us) {
        *oldest = id;
    }
}

static Census take_census(const EnetLink *link) {
    const PeerId none = link->transport.peer_capacity;
    Census census = {none, none, none, 0};
    for (PeerId id = none; id-- > 0;) {
        const ENetPeer *peer = &link->host->peers[id];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            census.first_free = id;
        } else if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            keep_older(link, &census.oldest_half_open, id);
            if (peer->address.host == link->host->receivedAddress.host) {
                keep_older(link, &census.senders_oldest, id);
                census.senders_half_open++;
            }
        }
    }
    return census;
}

// One address may hold half of the slots half open. Past that, or with no slot free, the oldest
// half-open peer makes way, once it has had a fair chance to finish.
static bool reserve_slot(EnetLink *link) {
    const PeerId none = link->transport.peer_capacity;
    Census census = take_census(link);
    const bool is_greedy = census.senders_half_open >= none / 2;
    if (is_greedy || census.first_free == none) {
        const PeerId evicted = is_greedy ? census.senders_oldest : census.oldest_half_open;
        if (evicted == none || link->now_us - link->peers[evicted].since_us < EVICT_HALF_OPEN_US) {
            return false;
        }
        enet_peer_reset(&link->host->peers[evicted]);
        census.first_free = min_uint(census.first_free, evicted);
    }
    // ENet takes the first free slot.
    link->peers[census.first_free].phase = PEER_HALF_OPEN;
    link->peers[census.first_free].since_us = link->now_us;
    return true;
}

static bool screen(EnetLink *link, const uint8_t *bytes, size_t size) {
    Listener *listener = (Listener *)link;
    Probe probe;
    if (probe_read(bytes, size, &probe)) {
        link->transport.totals.rejected += !answer(listener, &probe);
        return false;
    }
    const bool is_admitted = is_verified_connect(listener, bytes, size) && reserve_slot(link);
    link->transport.totals.rejected += !is_admitted;
    return is_admitted;
}

// Each oversized datagram ends a service call in ENet 1.3.17, so a stream of them would keep the
// players' own from being read. The kernel drops them first.
static void refuse_oversized_datagrams(ENetSocket socket) {
#ifdef __linux__
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, ENET_PROTOCOL_MAXIMUM_MTU, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, 0), BPF_STMT(BPF_RET | BPF_K, UINT32_MAX)};
    const struct sock_fprog filter = {COUNT_OF(steps), steps};
    setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter);
#else
    (void)socket;
#endif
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
    if (!enet_link_open(&listener->link, &address, peers, MAX_WAITING_BYTES)) {
        explain_bind_failure(setup.address, errno, error);
        free(listener);
        return NULL;
    }
    listener->link.screen = screen;
    listener->link.max_bytes_in_per_s = MAX_BYTES_IN_PER_S;
    auth_random(listener->secret, sizeof listener->secret);
    const ENetSocket socket = listener->link.host->socket;
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    refuse_oversized_datagrams(socket);
    return &listener->link.transport;
}

bool enet_transport_buffer_suffices(const Transport *transport) {
    int granted = 0;
    socklen_t size = sizeof granted;
    getsockopt(enet_transport_socket(transport), SOL_SOCKET, SO_RCVBUF, (void *)&granted, &size);
    return (uint32_t)granted >= transport->peer_capacity * KERNEL_BYTES_PER_DATAGRAM;
}
