#include "tests/fuzz/wire.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "tests/fuzz/checks.h"

// The bytes end the allocation, so that a sanitizer sees any read past them.
struct Parcel {
    Parcel *next;
    TransportEvent event;
    uint8_t bytes[];
};

static Parcel *enqueue(Wire *wire, TransportEvent event) {
    Parcel **link = &wire->queue;
    while (*link != NULL) {
        link = &(*link)->next;
    }
    *link = memory_alloc(1, sizeof **link + event.size);
    (*link)->event = event;
    return *link;
}

static bool poll_wire(Transport *self, TransportEvent *event) {
    Wire *wire = (Wire *)self;
    free(wire->polled);
    wire->polled = wire->queue;
    if (wire->polled == NULL) {
        return false;
    }
    wire->queue = wire->polled->next;
    *event = wire->polled->event;
    event->bytes = wire->polled->bytes;
    return true;
}

static void send_to_listener(Transport *self, PeerId peer, Channel channel, const uint8_t *bytes,
                             size_t size) {
    const Wire *wire = (Wire *)self;
    check(peer < WIRE_PEERS && size > 0 && size <= MESSAGE_MAX_BYTES);
    if (wire->is_open[peer]) {
        wire->listener(wire->context, peer, channel, bytes, size);
    }
}

static void close_peer(Transport *self, PeerId peer, Reason reason) {
    Wire *wire = (Wire *)self;
    check(peer < WIRE_PEERS && reason < REASON_COUNT);
    wire->is_open[peer] = false;
    wire->closed_for[peer] = reason;
    for (Parcel **link = &wire->queue; *link != NULL;) {
        Parcel *parcel = *link;
        if (parcel->event.peer == peer) {
            *link = parcel->next;
            free(parcel);
        } else {
            link = &parcel->next;
        }
    }
}

static void destroy(Transport *self) {
    TransportEvent event;
    while (poll_wire(self, &event)) {
    }
}

static void receive(Transport *self, int64_t now_us) {
    (void)self;
    (void)now_us;
}

static void flush(Transport *self) {
    (void)self;
}

static size_t backlog(const Transport *self, PeerId peer) {
    (void)self;
    (void)peer;
    return 0;
}

Wire wire_create(WireListener listener, void *context) {
    return (Wire){.transport = {receive, poll_wire, send_to_listener, flush, close_peer, backlog,
                                destroy, .peer_capacity = WIRE_PEERS},
                  .listener = listener,
                  .context = context};
}

void wire_connect(Wire *wire, PeerId peer, uint32_t host, uint32_t max_bytes) {
    if (!wire->is_open[peer]) {
        wire->is_open[peer] = true;
        enqueue(wire, (TransportEvent){TRANSPORT_CONNECTED, peer, {host, DEFAULT_PORT}, max_bytes});
    }
}

void wire_deliver(Wire *wire, PeerId peer, Channel channel, const uint8_t *bytes, size_t size) {
    if (wire->is_open[peer] && size <= MESSAGE_MAX_BYTES) {
        const TransportEvent event = {TRANSPORT_MESSAGE, peer, .channel = channel, .size = size};
        memcpy(enqueue(wire, event)->bytes, bytes, size);
    }
}

void wire_hang_up(Wire *wire, PeerId peer, Reason reason) {
    if (wire->is_open[peer]) {
        wire->is_open[peer] = false;
        enqueue(wire, (TransportEvent){TRANSPORT_CLOSED, peer, .reason = reason});
    }
}
