// wire.h: the layer beneath ENet. It shakes hands, seals every datagram, and follows a peer from
// one address to the next. wire_listen.c and wire_dial.c are its two ends.
#pragma once

#include "net/fingerprint.h"
#include "net/path.h"
#include "net/seal.h"
#include "net/transport.h"

typedef struct Wire Wire;

// What the wire tells the layer above. They run inside the wire's own calls.
typedef struct {
    void (*keyed)(Transport *above, PeerId peer); // payloads can now pass
    void (*moved)(Transport *above, PeerId peer);
    // An open connection, or a client's dialling, cannot go on. `version` is as in TransportEvent.
    void (*failed)(Transport *above, PeerId peer, Reason reason, uint32_t version);
    // A connection that was not open has run out of time or made way, and its id is free.
    void (*expired)(Transport *above, PeerId peer);
} WireHooks;

typedef struct {
    NetPath *path;    // the wire takes it over
    Transport *above; // the wire sets its capacity and key, adds to its totals and reads its info
    const WireHooks *hooks;
} WireSetup;

Wire *wire_listen(WireSetup setup, uint32_t capacity, const Identity *identity);
// Asks all the servers, and goes on with the first that answers. `required` may be zeroed.
Wire *wire_dial(WireSetup setup, const AddressList *servers, const Fingerprint *required,
                int64_t now_us);
void wire_destroy(Wire *wire);
// For a layer above that keeps its connections alive itself: the wire then sends nothing to that
// end, and bears this much silence.
void wire_keep_quiet(Wire *wire, int64_t silence_us);

// Each tick: set the time, read, tend, and then send and flush.
void wire_set_time(Wire *wire, int64_t now_us);
void wire_start_reading(Wire *wire);
// The size of the next authentic payload, or 0 once the path is dry or the tick's share is read.
// `plain` holds SEAL_PLAIN_MAX_BYTES.
size_t wire_read(Wire *wire, uint8_t *plain, PeerId *from);
bool wire_may_have_more(const Wire *wire);
void wire_tend(Wire *wire);
void wire_send(Wire *wire, PeerId to, const uint8_t *plain, size_t size);
void wire_flush(Wire *wire);

// The layer above says how far a keyed connection has got. Only an open one is sure of its place.
void wire_note_open(Wire *wire, PeerId peer);
void wire_note_closing(Wire *wire, PeerId peer, Reason reason);
void wire_note_closed(Wire *wire, PeerId peer);

Address wire_peer_address(const Wire *wire, PeerId peer);
size_t wire_max_payload(const Wire *wire, PeerId peer);
HandshakeHash wire_handshake_hash(const Wire *wire, PeerId peer);
NetPath *wire_path(const Wire *wire);
// It has no connection of any kind, so there are no timers to keep.
bool wire_is_idle(const Wire *wire);
