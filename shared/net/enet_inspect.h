// enet_inspect.h: looks over a peer's datagram before ENet does. ENet's own limits count only the
// bytes of messages, so a peer could make it hoard empty ones, or 128 KiB bitmaps of fragments.
#pragma once

#include <stdint.h>

#include <enet/enet.h>

typedef enum {
    DATAGRAM_SOUND,
    DATAGRAM_EARLY,    // too far ahead of a missing message; an honest sender will repeat it
    DATAGRAM_MALFORMED // the other end of this transport would never send it
} DatagramVerdict;

// `sender` is NULL until ENet has shaken hands.
DatagramVerdict enet_inspect(const ENetPeer *sender, int32_t max_messages_ahead,
                             const uint8_t *bytes, size_t size);
