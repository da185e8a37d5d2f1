// seal.h: encrypts and authenticates one connection's datagrams, and takes each at most once.
#pragma once

#include "net/header.h"
#include "net/noise.h"

enum {
    SEAL_BYTES = HEADER_BYTES + NOISE_TAG_BYTES, // what sealing adds
    SEAL_PLAIN_MAX_BYTES = DATAGRAM_MAX_BYTES - SEAL_BYTES,
    SEAL_WINDOW = 256, // a datagram that this many have overtaken counts as repeated
};

typedef struct {
    uint32_t connection;
    uint32_t sent;   // the last counter used
    uint32_t newest; // the highest received
    NoiseKey send_key, receive_key;
    uint64_t received[SEAL_WINDOW / 64]; // a ring of bits, by counter
} Seal;

typedef enum { SEAL_OPENED, SEAL_FORGED, SEAL_REPEATED } SealVerdict;

Seal seal_create(uint32_t connection, const NoiseSession *session);
// Fills in the datagram's bytes and size. False once the counters are used up, after two years of
// play: the connection then falls silent rather than use one twice.
bool seal_close(Seal *seal, DatagramKind kind, NoiseBytes plain, Datagram *datagram);
// `plain` gets SEAL_BYTES fewer than the datagram has.
SealVerdict seal_open(Seal *seal, const Datagram *datagram, uint8_t *plain);
