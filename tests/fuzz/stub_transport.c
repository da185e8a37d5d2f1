#include "tests/fuzz/stub_transport.h"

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

static Parcel *enqueue(StubTransport *stub, TransportEvent event) {
    Parcel **link = &stub->queue;
    while (*link != NULL) {
        link = &(*link)->next;
    }
    *link = memory_alloc(1, sizeof **link + event.size);
    (*link)->event = event;
    return *link;
}

static bool poll_wire(Transport *self, TransportEvent *event) {
    StubTransport *stub = (StubTransport *)self;
    free(stub->polled);
    stub->polled = stub->queue;
    if (stub->polled == NULL) {
        return false;
    }
    stub->queue = stub->polled->next;
    *event = stub->polled->event;
    event->bytes = stub->polled->bytes;
    return true;
}

static void send_to_listener(Transport *self, PeerId peer, Channel channel, const uint8_t *bytes,
                             size_t size) {
    const StubTransport *stub = (StubTransport *)self;
    check(peer < STUB_PEERS && size > 0 && size <= MESSAGE_MAX_BYTES);
    if (stub->is_open[peer]) {
        stub->listener(stub->context, peer, channel, bytes, size);
    }
}

static void close_peer(Transport *self, PeerId peer, Reason reason) {
    StubTransport *stub = (StubTransport *)self;
    check(peer < STUB_PEERS && reason < REASON_COUNT);
    stub->is_open[peer] = false;
    stub->closed_for[peer] = reason;
    for (Parcel **link = &stub->queue; *link != NULL;) {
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

StubTransport stub_transport_create(StubListener listener, void *context) {
    return (StubTransport){.transport = {receive, poll_wire, send_to_listener, flush, close_peer,
                                         backlog, destroy, .peer_capacity = STUB_PEERS},
                           .listener = listener,
                           .context = context};
}

void stub_transport_connect(StubTransport *stub, PeerId peer, uint32_t host, uint32_t max_bytes) {
    if (!stub->is_open[peer]) {
        stub->is_open[peer] = true;
        enqueue(stub, (TransportEvent){TRANSPORT_CONNECTED, peer, address_ipv4(host, DEFAULT_PORT),
                                       .max_bytes = max_bytes});
    }
}

void stub_transport_deliver(StubTransport *stub, PeerId peer, Channel channel, const uint8_t *bytes,
                            size_t size) {
    if (stub->is_open[peer] && size <= MESSAGE_MAX_BYTES) {
        const TransportEvent event = {TRANSPORT_MESSAGE, peer, .channel = channel, .size = size};
        memcpy(enqueue(stub, event)->bytes, bytes, size);
    }
}

void stub_transport_hang_up(StubTransport *stub, PeerId peer, Reason reason) {
    if (stub->is_open[peer]) {
        stub->is_open[peer] = false;
        enqueue(stub, (TransportEvent){TRANSPORT_CLOSED, peer, .reason = reason});
    }
}
