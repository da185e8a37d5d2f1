// header.h: the first eight bytes of every datagram that is not a probe.
#pragma once

#include "platform/udp.h"

// A probe's first byte is FF.
typedef enum {
    // Sealed: the rest is ciphertext and a tag, which covers the header too.
    DATAGRAM_PAYLOAD = 1,
    DATAGRAM_CHALLENGE, // "say this back", to try an address or a size
    DATAGRAM_ECHO,
    DATAGRAM_GOODBYE, // a Reason, in case the layer above cannot get its own through
    // The handshake. These are padded to the largest size, which proves that the path carries it.
    DATAGRAM_REQUEST,
    DATAGRAM_RESPONSE,
    DATAGRAM_WAIT, // the server has no room or no time for the request yet
    // These try a direct path to an invite's server, and never reach the wire: directory/knock.h.
    DATAGRAM_KNOCK,
    DATAGRAM_KNOCK_ANSWER,
    DATAGRAM_PUNCH,
} DatagramKind;

enum { HEADER_BYTES = 8 };

typedef struct {
    DatagramKind kind;
    uint32_t connection; // 24 bits; 0 in the handshake
    uint32_t number;     // sealed: the sender's counter. The handshake: the cookie
} Header;

static inline void header_write(Header header, uint8_t bytes[HEADER_BYTES]) {
    const uint64_t word =
        (uint64_t)header.kind | (uint64_t)header.connection << 8 | (uint64_t)header.number << 32;
    for (size_t i = 0; i < HEADER_BYTES; i++) {
        bytes[i] = (uint8_t)(word >> 8 * i);
    }
}

// The kind is 0 if the datagram is too short, and may be none of those above.
static inline Header header_read(const Datagram *datagram) {
    uint64_t word = 0;
    for (size_t i = 0; i < HEADER_BYTES && datagram->size >= HEADER_BYTES; i++) {
        word |= (uint64_t)datagram->bytes[i] << 8 * i;
    }
    return (Header){(DatagramKind)(word & 0xFF), (uint32_t)word >> 8, (uint32_t)(word >> 32)};
}
