// knock.h: the datagrams that try a direct path between a client and an invite's server.
//
// The server punches: that opens its router or firewall towards the client. The client knocks,
// which opens its own, and the server answers. All three have one size, so none draws a larger one.
#pragma once

#include <string.h>

#include "net/header.h"

// Random, and passed through the directory.
typedef uint64_t KnockToken;

typedef struct {
    DatagramKind kind;
    KnockToken server, client; // the first tells the server from another at a private address
} Knock;

enum { KNOCK_BYTES = 1 + 2 * sizeof(KnockToken) };

static inline Datagram knock_write(Knock knock, Route route) {
    Datagram datagram = {.route = route, .size = KNOCK_BYTES, .bytes = {(uint8_t)knock.kind}};
    memcpy(&datagram.bytes[1], &knock.server, sizeof knock.server);
    memcpy(&datagram.bytes[1 + sizeof knock.server], &knock.client, sizeof knock.client);
    return datagram;
}

static inline bool knock_read(const Datagram *datagram, Knock *knock) {
    if (datagram->size != KNOCK_BYTES || datagram->bytes[0] < DATAGRAM_KNOCK ||
        datagram->bytes[0] > DATAGRAM_PUNCH) {
        return false;
    }
    knock->kind = (DatagramKind)datagram->bytes[0];
    memcpy(&knock->server, &datagram->bytes[1], sizeof knock->server);
    memcpy(&knock->client, &datagram->bytes[1 + sizeof knock->server], sizeof knock->client);
    return true;
}
