// enet_link.h: what the two ends of the ENet transport share. Only they and their tests include
// this.
#pragma once

#include <enet/enet.h>

#include "net/enet_transport.h"

typedef enum {
    PEER_UNUSED,
    PEER_HALF_OPEN, // ENet is still shaking hands
    PEER_OPEN,
    PEER_FAILED, // we gave up on it, and the next poll says so
    PEER_CLOSING
} PeerPhase;

typedef struct {
    PeerPhase phase;
    Reason failure;
    uint8_t bucket;   // the server's: which group of addresses it is from
    int64_t since_us; // when it was last heard, or began to open or close
    size_t backlog_bytes;
    size_t recent_bytes_in; // since the last sweep
} PeerState;

// What one end takes from each of its peers.
typedef struct {
    size_t bytes_per_sweep; // there are five sweeps a second
    size_t waiting_bytes;   // of messages that cannot be delivered yet
    int32_t messages_ahead; // of one that is missing
    Reason malformed;       // why a peer is closed for a malformed datagram
} PeerLimits;

typedef struct EnetLink EnetLink;

// The first member of each end's own state.
struct EnetLink {
    Transport transport;
    ENetHost *host;
    PeerState *peers;
    uint32_t failed_count;
    ENetPacket *polled; // what the last event points into
    int64_t now_us, last_sweep_us;
    PeerLimits limits;
    uint32_t peer_version; // for an event with REASON_WRONG_VERSION
    // Sees each datagram that is not for a known peer. Returns whether ENet should see it too.
    bool (*screen)(EnetLink *self, const uint8_t *bytes, size_t size);
};

// `bind` may be NULL. On failure, errno has the cause.
bool enet_link_open(EnetLink *link, const ENetAddress *bind, uint32_t peers, PeerLimits limits);
void enet_link_receive(Transport *transport, int64_t now_us);
void enet_link_fail(EnetLink *link, PeerId peer, Reason reason);
void enet_link_send_probe(EnetLink *link, const ENetAddress *to, const Probe *probe);

static inline Address address_from_enet(ENetAddress address) {
    return (Address){ENET_NET_TO_HOST_32(address.host), address.port};
}

static inline ENetAddress address_to_enet(Address address) {
    return (ENetAddress){ENET_HOST_TO_NET_32(address.host), address.port};
}
