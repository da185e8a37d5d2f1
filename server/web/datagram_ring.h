// datagram_ring.h: a queue from one thread to another. It has no lock, so neither waits.
#pragma once

#include <stdatomic.h>
#include <string.h>

#include "net/path.h"

enum { DATAGRAM_RING_SIZE = 2048 }; // a power of two, so that the counters may wrap

// Zeroed is empty.
typedef struct {
    atomic_uint pushed;
    Datagram items[DATAGRAM_RING_SIZE];
    atomic_uint popped;
} DatagramRing;

static inline void datagram_copy(Datagram *to, const Datagram *from) {
    memcpy(to, from, offsetof(Datagram, bytes) + from->size);
}

// False if it is full.
static inline bool datagram_ring_push(DatagramRing *ring, const Datagram *datagram) {
    const unsigned pushed = ring->pushed;
    if (pushed - ring->popped == DATAGRAM_RING_SIZE) {
        return false;
    }
    datagram_copy(&ring->items[pushed % DATAGRAM_RING_SIZE], datagram);
    ring->pushed = pushed + 1;
    return true;
}

// False if it is empty.
static inline bool datagram_ring_pop(DatagramRing *ring, Datagram *datagram) {
    const unsigned popped = ring->popped;
    if (popped == ring->pushed) {
        return false;
    }
    datagram_copy(datagram, &ring->items[popped % DATAGRAM_RING_SIZE]);
    ring->popped = popped + 1;
    return true;
}
