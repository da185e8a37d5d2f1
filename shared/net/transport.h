// transport.h: how the server and the client core reach each other. enet_transport.h is the real
// one; tests supply another that runs on a virtual clock.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "net/address.h"
#include "net/probe.h"
#include "protocol/auth.h"

// A client's only peer, the server, is 0.
typedef uint32_t PeerId;

typedef enum {
    CHANNEL_STATE,    // snapshots and inputs: may be lost, repeated or reordered
    CHANNEL_RELIABLE, // everything else, in order
    CHANNEL_COUNT
} Channel;

typedef enum {
    TRANSPORT_CONNECTED,
    TRANSPORT_MESSAGE,
    TRANSPORT_MOVED, // the peer goes on from another address
    TRANSPORT_CLOSED
} TransportEventKind;

typedef struct {
    TransportEventKind kind;
    PeerId peer;

    Address address;         // CONNECTED and MOVED
    HandshakeHash handshake; // CONNECTED
    uint32_t max_bytes;      // CONNECTED: the largest message that fits one datagram

    Channel channel;      // MESSAGE
    const uint8_t *bytes; // MESSAGE; they last until the next poll
    size_t size;

    Reason reason;    // CLOSED
    uint32_t version; // CLOSED with REASON_WRONG_VERSION: the server's
} TransportEvent;

// UDP payload, with the wire's and ENet's headers.
typedef struct {
    uint64_t bytes_in, bytes_out, datagrams_in, datagrams_out;
    uint64_t socket_errors;
    uint64_t rejected; // handshakes without a good cookie, and whatever passes a rate limit
    uint64_t forged;   // damaged, or sealed for no connection of ours
    uint64_t repeated;
    uint64_t moves;
} TransportTotals;

typedef struct Transport Transport;

struct Transport {
    // Reads what has arrived and keeps the timers. Call it once, then poll until false.
    void (*receive)(Transport *self, int64_t now_us);
    bool (*poll)(Transport *self, TransportEvent *event);
    // Only queues. A peer whose backlog passes the limit is closed with REASON_BACKLOG.
    void (*send)(Transport *self, PeerId peer, Channel channel, const uint8_t *bytes, size_t size);
    void (*flush)(Transport *self);
    // Tells the other end why, after what is already queued. No more events come for the peer.
    void (*close)(Transport *self, PeerId peer, Reason reason);
    // Reliable bytes that the peer has not yet acknowledged.
    size_t (*backlog)(const Transport *self, PeerId peer);
    void (*destroy)(Transport *self);

    uint32_t peer_capacity; // every PeerId is below this
    ServerKey server_key;   // a client has it once connected, or closed with REASON_WRONG_KEY
    TransportTotals totals;
    ServerInfo info; // a server keeps this current, and the transport answers probes with it
};
