// enet_link.h: what an ENet transport holds. Only it and its tests include this.
#pragma once

#include "net/enet_platform.h"
#include "net/enet_transport.h"
#include "net/wire.h"

typedef enum {
    PEER_UNUSED,    // ENet knows nothing of it
    PEER_HALF_OPEN, // ENet is shaking hands
    PEER_OPEN,
    PEER_FAILED, // we gave up on it, and the next poll says so
    PEER_CLOSING
} PeerPhase;

typedef struct {
    PeerPhase phase;
    Reason failure;
    bool has_moved; // and the next poll says so
    ENetPeer *peer; // NULL until it has been open
    size_t backlog_bytes;
    size_t recent_bytes_in; // these two: since the last sweep
    uint32_t recent_acks;
} PeerState;

// What one end takes from each of its peers.
typedef struct {
    size_t bytes_per_sweep; // there are five sweeps a second
    size_t waiting_bytes;   // of messages that cannot be delivered yet
    int32_t messages_ahead; // of one that is missing
    Reason malformed;       // why a peer is closed for a malformed datagram
} PeerLimits;

typedef struct {
    Transport transport;
    EnetPlatform platform;
    Wire *wire;
    ENetHost *host;
    const PeerLimits *limits;
    bool has_news;      // some peer may have failed or moved
    ENetPacket *polled; // what the last event points into
    int64_t swept_us;
    uint32_t peer_version; // for an event with REASON_WRONG_VERSION
    PeerState peers[];
} EnetLink;
