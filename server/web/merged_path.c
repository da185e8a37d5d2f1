// The tick thread's end: one path for UDP and browsers alike.
#include "server/web/state.h"

#include <stdlib.h>

#include "base/memory.h"

typedef struct {
    NetPath path;
    NetPath *udp;
    Web *web;
} MergedPath;

// UDP keeps half of each batch, so that a flood of either kind cannot shut out the other.
static size_t receive(NetPath *path, int64_t now_us, Datagram *datagrams, size_t capacity) {
    const MergedPath *merged = (const MergedPath *)path;
    DatagramRing *inbox = &merged->web->inbox;
    merged->web->inbox_is_announced = false;
    size_t count = 0;
    while (count < capacity / 2 && datagram_ring_pop(inbox, &datagrams[count])) {
        count++;
    }
    count += merged->udp->receive(merged->udp, now_us, datagrams + count, capacity - count);
    while (count < capacity && datagram_ring_pop(inbox, &datagrams[count])) {
        count++;
    }
    return count;
}

static size_t transmit(NetPath *path, int64_t now_us, const Datagram *datagrams, size_t count) {
    const MergedPath *merged = (const MergedPath *)path;
    Web *web = merged->web;
    size_t refused = 0;
    bool has_pushed = false;
    for (size_t i = 0; i < count;) {
        const size_t first = i;
        while (i < count && datagrams[i].route.web_socket == 0) {
            i++;
        }
        if (i > first) {
            refused += merged->udp->send(merged->udp, now_us, &datagrams[first], i - first);
        } else {
            web->counts.dropped_out += !datagram_ring_push(&web->outbox, &datagrams[i++]);
            has_pushed = true;
        }
    }
    if (has_pushed && !atomic_exchange(&web->outbox_is_announced, true)) {
        lws_cancel_service(web->context);
    }
    return refused;
}

static void destroy(NetPath *path) {
    MergedPath *merged = (MergedPath *)path;
    merged->udp->destroy(merged->udp);
    free(merged);
}

NetPath *web_merge_path(Web *web, NetPath *udp) {
    MergedPath *merged = memory_alloc(1, sizeof *merged);
    *merged = (MergedPath){{.receive = receive, .send = transmit, .destroy = destroy}, udp, web};
    return &merged->path;
}
