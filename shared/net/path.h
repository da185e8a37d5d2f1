// path.h: whatever carries the wire's datagrams: UDP, a bad link in front of it, or a test's own.
#pragma once

#include "platform/udp.h"

// A relay wraps each datagram in one of its own, which must fit too.
enum { RELAYED_MAX_BYTES = DATAGRAM_MAX_BYTES - 48 };

static inline uint32_t route_max_bytes(const Route *route) {
    return route->relay != 0 ? RELAYED_MAX_BYTES : DATAGRAM_MAX_BYTES;
}

typedef struct NetPath NetPath;

// Batches are of at most UDP_BATCH_MAX. None of these blocks. An empty datagram from a WebSocket
// says that the socket has closed.
struct NetPath {
    // Fewer than `capacity` means that no more are waiting.
    size_t (*receive)(NetPath *self, int64_t now_us, Datagram *datagrams, size_t capacity);
    // Returns how many could not be sent.
    size_t (*send)(NetPath *self, int64_t now_us, const Datagram *datagrams, size_t count);
    void (*destroy)(NetPath *self);
    // NULL unless the path holds datagrams back. Sends those that are due, as the calls above do
    // too, and returns when the next is: INT64_MAX if none is held.
    int64_t (*send_held)(NetPath *self, int64_t now_us);
};
