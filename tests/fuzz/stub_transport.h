// stub_transport.h: a transport whose far end is the test itself.
#pragma once

#include "net/transport.h"

enum { STUB_PEERS = 8 };

typedef void (*StubListener)(void *context, PeerId peer, Channel channel, const uint8_t *bytes,
                             size_t size);

typedef struct Parcel Parcel;

typedef struct {
    Transport transport;   // its `destroy` frees what is queued
    StubListener listener; // is told all that is sent
    void *context;
    bool is_open[STUB_PEERS];
    Reason closed_for[STUB_PEERS];
    Parcel *queue, *polled;
} StubTransport;

StubTransport stub_transport_create(StubListener listener, void *context);

// These do nothing where a real transport could not: to a peer that is already open, or is not.
void stub_transport_connect(StubTransport *stub, PeerId peer, uint32_t host, uint32_t max_bytes);
void stub_transport_deliver(StubTransport *stub, PeerId peer, Channel channel, const uint8_t *bytes,
                            size_t size);
void stub_transport_hang_up(StubTransport *stub, PeerId peer, Reason reason);
