// Datagrams, through the handshake, the seal and ENet, at both ends of the real transport. The
// input is a list of steps: an action, a size in two bytes, and that many bytes.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/scalar.h"
#include "net/enet_link.h"
#include "net/wire_state.h"
#include "platform/clock.h"
#include "tests/fuzz/checks.h"

typedef enum { SERVER, BYSTANDER, ROGUE, STRANGER, END_COUNT } End;

typedef enum {
    FROM_STRANGER,       // to the server, as it is
    REQUEST_WITH_COOKIE, // to the server, from the rogue's address
    TO_ROGUE,            // as it is, from the server's address
    RESPONSE_TO_ROGUE,
    SEALED_BY_ROGUE, // its first byte chooses the kind
    SEALED_BY_SERVER,
    SEALED_FROM_ELSEWHERE,
    REDIAL,
    WAIT,
    ACTION_COUNT
} Action;

enum { QUEUE_SIZE = 64, MAX_STEPS = 64, STEP_HEADER_BYTES = 3, TICK_MS = 50 };

typedef struct Net Net;

typedef struct {
    NetPath path;
    Net *net;
    End end;
    size_t count;
    Datagram waiting[QUEUE_SIZE];
} Port;

struct Net {
    Port ports[END_COUNT];
    Transport *transports[STRANGER];
    int64_t now_us;
    uint32_t rogues_cookie;
    size_t from_stranger, to_stranger;
    uint32_t bystanders_messages;
};

static Address address_of(End end) {
    return address_ipv4(0x0A000001 + end, 7460);
}

static void deliver(Net *net, End from, End to, const Datagram *datagram) {
    net->from_stranger += from == STRANGER ? datagram->size : 0;
    net->to_stranger += to == STRANGER ? datagram->size : 0;
    check(datagram->size <= DATAGRAM_MAX_BYTES && net->to_stranger <= net->from_stranger);
    Probe probe;
    if (to == ROGUE && from == SERVER && probe_read(datagram->bytes, datagram->size, &probe)) {
        net->rogues_cookie = probe.cookie;
    }
    Port *port = &net->ports[to];
    if (port->count < QUEUE_SIZE) {
        port->waiting[port->count] = *datagram;
        port->waiting[port->count++].route = (Route){.remote = address_of(from)};
    }
}

static size_t receive(NetPath *path, int64_t now_us, Datagram *datagrams, size_t capacity) {
    (void)now_us;
    Port *port = (Port *)path;
    const size_t count = port->count < capacity ? port->count : capacity;
    memcpy(datagrams, port->waiting, count * sizeof *datagrams);
    port->count -= count;
    memmove(port->waiting, port->waiting + count, port->count * sizeof *datagrams);
    return count;
}

static size_t transmit(NetPath *path, int64_t now_us, const Datagram *datagrams, size_t count) {
    (void)now_us;
    const Port *port = (const Port *)path;
    for (size_t i = 0; i < count; i++) {
        for (End to = 0; to < END_COUNT; to++) {
            if (address_equal(datagrams[i].route.remote, address_of(to))) {
                deliver(port->net, port->end, to, &datagrams[i]);
            }
        }
    }
    return 0;
}

static void keep(NetPath *path) {
    (void)path;
}

static Wire *wire_of(const Net *net, End end) {
    return ((EnetLink *)net->transports[end])->wire;
}

static void tick(Net *net) {
    net->now_us += TICK_MS * US_PER_MS;
    for (End end = 0; end < STRANGER; end++) {
        Transport *transport = net->transports[end];
        transport->receive(transport, net->now_us);
        for (TransportEvent event; transport->poll(transport, &event);) {
            const bool is_bystanders = end == BYSTANDER || (end == SERVER && event.peer == 0);
            check(event.peer < transport->peer_capacity && event.size <= MESSAGE_MAX_BYTES);
            check(!is_bystanders || event.kind == TRANSPORT_CONNECTED ||
                  (event.kind == TRANSPORT_MESSAGE && event.size == 2));
            net->bystanders_messages += is_bystanders && event.kind == TRANSPORT_MESSAGE;
        }
        transport->flush(transport);
    }
}

static void dial(Net *net, End end) {
    const DialSetup setup = {.servers = {1, {address_of(SERVER)}}};
    Error error;
    net->transports[end] =
        enet_transport_dial_over(&net->ports[end].path, &setup, net->now_us, &error);
}

static Datagram handshake_of(Header header, const Datagram *given) {
    Datagram datagram = {.size = DATAGRAM_MAX_BYTES};
    header_write(header, datagram.bytes);
    memcpy(datagram.bytes + HEADER_BYTES, given->bytes, DATAGRAM_MAX_BYTES - HEADER_BYTES);
    return datagram;
}

static void send_sealed(Net *net, Slot *slot, End from, End to, const Datagram *given) {
    const NoiseBytes plain = {given->bytes + 1, min_uint(given->size - 1, SEAL_PLAIN_MAX_BYTES)};
    Datagram datagram = {0};
    if (slot->phase >= SLOT_OPENING && given->size > 0 &&
        seal_close(&slot->seal, DATAGRAM_PAYLOAD + given->bytes[0] % 4, plain, &datagram)) {
        deliver(net, from, to, &datagram);
    }
}

static void act(Net *net, Action action, const Datagram *given) {
    Slot *rogues = wire_of(net, ROGUE)->slots;
    const Datagram request = handshake_of((Header){DATAGRAM_REQUEST, 0, net->rogues_cookie}, given);
    const Datagram response = handshake_of((Header){.kind = DATAGRAM_RESPONSE}, given);
    switch (action) {
    case FROM_STRANGER:
        deliver(net, STRANGER, SERVER, given);
        break;
    case REQUEST_WITH_COOKIE:
        deliver(net, ROGUE, SERVER, &request);
        break;
    case TO_ROGUE:
    case RESPONSE_TO_ROGUE:
        deliver(net, SERVER, ROGUE, action == TO_ROGUE ? given : &response);
        break;
    case SEALED_BY_ROGUE:
    case SEALED_FROM_ELSEWHERE:
        send_sealed(net, rogues, action == SEALED_BY_ROGUE ? ROGUE : STRANGER, SERVER, given);
        break;
    case SEALED_BY_SERVER:
        send_sealed(net, &wire_of(net, SERVER)->slots[1], SERVER, ROGUE, given);
        break;
    case REDIAL:
        net->transports[ROGUE]->destroy(net->transports[ROGUE]);
        dial(net, ROGUE);
        break;
    default:
        for (uint32_t i = 0; i < given->bytes[0]; i++) {
            tick(net);
        }
    }
}

static Net *start_net(void) {
    Net *net = memory_alloc(1, sizeof *net);
    for (End end = 0; end < END_COUNT; end++) {
        net->ports[end].path = (NetPath){receive, transmit, keep};
        net->ports[end].net = net;
        net->ports[end].end = end;
    }
    Error error;
    net->transports[SERVER] =
        enet_transport_listen(&net->ports[SERVER].path, &(ListenSetup){.max_clients = 2}, &error);
    dial(net, BYSTANDER);
    dial(net, ROGUE);
    while (wire_of(net, SERVER)->slots[1].phase != SLOT_OPEN) {
        tick(net);
    }
    return net;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Net *net = start_net();
    for (size_t at = 0, steps = 0; at + STEP_HEADER_BYTES <= size && steps < MAX_STEPS; steps++) {
        const Action action = data[at] % ACTION_COUNT;
        Datagram given = {.size = (data[at + 1] | data[at + 2] << 8) % (DATAGRAM_MAX_BYTES + 1)};
        at += STEP_HEADER_BYTES;
        given.size = min_uint(given.size, (uint32_t)(size - at));
        memcpy(given.bytes, &data[at], given.size);
        at += given.size;
        act(net, action, &given);
        tick(net);
    }
    for (End end = SERVER; end <= BYSTANDER; end++) {
        net->transports[end]->send(net->transports[end], 0, CHANNEL_RELIABLE, (uint8_t[]){1, 2}, 2);
    }
    tick(net);
    tick(net);
    check(net->bystanders_messages == 2);
    for (End end = 0; end < STRANGER; end++) {
        net->transports[end]->destroy(net->transports[end]);
    }
    free(net);
    return 0;
}
