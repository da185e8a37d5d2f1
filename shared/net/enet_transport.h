// enet_transport.h: the real transport: ENet over the wire. One thread per transport.
#pragma once

#include "net/bad_path.h"
#include "net/fingerprint.h"
#include "net/transport.h"

typedef struct {
    uint32_t max_clients;
    Identity identity;
} ListenSetup;

typedef struct {
    AddressList servers;  // one server's addresses; the first that answers is used
    Fingerprint required; // unless zeroed, another key ends it with REASON_WRONG_KEY
    Impairment impairment;
    uint64_t seed; // of the impairment
} DialSetup;

// These two take over the path, even if they fail.
Transport *enet_transport_listen(NetPath *path, const ListenSetup *setup, Error *error);
// It never blocks; failure to reach the server arrives as an event.
Transport *enet_transport_dial_over(NetPath *path, const DialSetup *setup, int64_t now_us,
                                    Error *error);
// The same, over a UDP socket of its own.
Transport *enet_transport_dial(const DialSetup *setup, int64_t now_us, Error *error);

NetPath *enet_transport_path(const Transport *transport);
// No peer is connected, connecting or closing, so there are no timers to keep.
bool enet_transport_is_idle(const Transport *transport);
// Moves datagrams from the path into ENet's queues, for the next poll.
void enet_transport_drain(Transport *transport);
