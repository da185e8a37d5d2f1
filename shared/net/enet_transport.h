// enet_transport.h: the transport over UDP. One thread per transport.
#pragma once

#include "base/memory.h"
#include "net/transport.h"

typedef struct {
    Address address; // port 0 picks a free one
    uint32_t max_clients;
} ListenSetup;

// NULL, with the cause, if the address cannot be used.
Transport *enet_transport_listen(ListenSetup setup, Error *error);
// Asks for a cookie and connects, from a socket of its own. It never blocks; failure to reach the
// server arrives as an event.
Transport *enet_transport_connect(Address server, int64_t now_us, Error *error);

// For a caller with thousands of transports: starts fetching what the next receive will need.
void enet_transport_prefetch(const Transport *transport, PrefetchDepth depth);

Address enet_transport_address(const Transport *transport);
// For a loop that sleeps until a datagram arrives.
int enet_transport_socket(const Transport *transport);
// No peer is connected, connecting or closing, so there are no timers to keep.
bool enet_transport_is_idle(const Transport *transport);
// False if the system capped the receive buffer (net.core.rmem_max) below what a tick may bring.
// Then call enet_transport_drain between ticks.
bool enet_transport_buffer_suffices(const Transport *transport);
// Moves datagrams from the socket into ENet's queues, for the next poll.
void enet_transport_drain(Transport *transport);
