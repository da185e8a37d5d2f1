// wire.h: a transport whose far end is the test itself.
#pragma once

#include "net/transport.h"

enum { WIRE_PEERS = 8 };

typedef void (*WireListener)(void *context, PeerId peer, Channel channel, const uint8_t *bytes,
                             size_t size);

typedef struct Parcel Parcel;

typedef struct {
    Transport transport;   // its `destroy` frees what is queued
    WireListener listener; // is told all that is sent
    void *context;
    bool is_open[WIRE_PEERS];
    Reason closed_for[WIRE_PEERS];
    Parcel *queue, *polled;
} Wire;

Wire wire_create(WireListener listener, void *context);

// These do nothing where a real transport could not: to a peer that is already open, or is not.
void wire_connect(Wire *wire, PeerId peer, uint32_t host, uint32_t max_bytes);
void wire_deliver(Wire *wire, PeerId peer, Channel channel, const uint8_t *bytes, size_t size);
void wire_hang_up(Wire *wire, PeerId peer, Reason reason);
