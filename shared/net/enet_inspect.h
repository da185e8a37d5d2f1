// enet_inspect.h: looks over a peer's datagram before ENet does. ENet's own limits count only the
// bytes of messages, so a peer could make it hoard empty ones, or 128 KiB bitmaps of fragments.
#pragma once

#include <stdint.h>

#include <enet/enet.h>

// ENet searches all that a peer has not acknowledged for each acknowledgement, true or not.
enum { MAX_RECENT_ACKS = 512 };

typedef enum {
    DATAGRAM_SOUND,
    DATAGRAM_EARLY, // too far ahead of a missing message, or past the limit below; as good as lost
    DATAGRAM_MALFORMED // the other end of this transport would never send it
} DatagramVerdict;

// `sender` is NULL until ENet has shaken hands. It adds to `recent_acks`.
DatagramVerdict enet_inspect(const ENetPeer *sender, int32_t max_messages_ahead,
                             uint32_t *recent_acks, const uint8_t *bytes, size_t size);
