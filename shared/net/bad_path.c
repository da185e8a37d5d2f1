#include "net/bad_path.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "net/bad_link.h"

enum { READ_BATCH = 8, MAX_READS = 1024 };

typedef struct {
    NetPath path;
    NetPath *inner;
    BadLink *up, *down;
    size_t refused; // by the inner path, and not yet reported
} BadPath;

static void push(BadLink *link, int64_t at_us, const Datagram *datagram) {
    bad_link_push(link, at_us,
                  (LinkPacket){.bytes = (const uint8_t *)datagram,
                               .size = offsetof(Datagram, bytes) + datagram->size});
}

static bool pop(BadLink *link, int64_t now_us, Datagram *datagram) {
    LinkPacket packet;
    if (!bad_link_pop(link, now_us, &packet)) {
        return false;
    }
    memcpy(datagram, packet.bytes, packet.size);
    return true;
}

static int64_t send_held(NetPath *path, int64_t now_us) {
    BadPath *bad = (BadPath *)path;
    for (Datagram datagram; pop(bad->up, now_us, &datagram);) {
        bad->refused += bad->inner->send(bad->inner, now_us, &datagram, 1);
    }
    return bad_link_next_us(bad->up);
}

static size_t receive(NetPath *path, int64_t now_us, Datagram *datagrams, size_t capacity) {
    BadPath *bad = (BadPath *)path;
    send_held(path, now_us);
    Datagram arrived[READ_BATCH];
    size_t count = READ_BATCH;
    for (int32_t reads = 0; count == READ_BATCH && reads < MAX_READS; reads++) {
        count = bad->inner->receive(bad->inner, now_us, arrived, READ_BATCH);
        // The delay runs from its arrival, however long it then waited to be read.
        for (size_t i = 0; i < count; i++) {
            push(bad->down, now_us - arrived[i].age_us, &arrived[i]);
        }
    }
    for (count = 0; count < capacity && pop(bad->down, now_us, &datagrams[count]); count++) {
    }
    return count;
}

static size_t transmit(NetPath *path, int64_t now_us, const Datagram *datagrams, size_t count) {
    BadPath *bad = (BadPath *)path;
    for (size_t i = 0; i < count; i++) {
        push(bad->up, now_us, &datagrams[i]);
    }
    send_held(path, now_us);
    const size_t refused = bad->refused;
    bad->refused = 0;
    return refused;
}

static void destroy(NetPath *path) {
    BadPath *bad = (BadPath *)path;
    send_held(path, INT64_MAX);
    bad->inner->destroy(bad->inner);
    bad_link_destroy(bad->up);
    bad_link_destroy(bad->down);
    free(bad);
}

NetPath *bad_path_create(NetPath *inner, Impairment impairment, uint64_t seed) {
    const LinkQuality quality = {.delay_ms = impairment.lag_ms / 2,
                                 .jitter_ms = impairment.jitter_ms,
                                 .loss_percent = impairment.loss_percent};
    BadPath *bad = memory_alloc(1, sizeof *bad);
    *bad = (BadPath){.path = {receive, transmit, destroy, send_held},
                     .inner = inner,
                     .up = bad_link_create(quality, hash_add(seed, 1)),
                     .down = bad_link_create(quality, hash_add(seed, 2))};
    return &bad->path;
}
