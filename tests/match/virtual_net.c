#include "tests/match/virtual_net.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/rng.h"
#include "net/seal.h"
#include "platform/clock.h"

enum { CLIENT_END, SERVER_END, TAG_CLOSE = CHANNEL_COUNT };
enum { HEADERS_BYTES = SEAL_BYTES + 10 }; // the wire's and ENet's

typedef struct {
    BadLink *inbound[CHANNEL_COUNT];
    bool is_open, has_reported_open;
    int64_t heard_us;
} End;

typedef struct {
    Transport client;
    VirtualNet *net;
    End ends[2];
    bool has_client, is_dark, has_moved;
    int32_t corruptions;
    Address address;
    uint32_t max_bytes;
} Cable;

struct VirtualNet {
    Transport server;
    Cable *cables;
    PeerId cursor;
    int64_t now_us;
    Rng rng;
};

static bool take_packet(Cable *cable, End *end, TransportEvent *event) {
    LinkPacket packet;
    const int64_t now_us = cable->net->now_us;
    if (cable->is_dark || (!bad_link_pop(end->inbound[CHANNEL_RELIABLE], now_us, &packet) &&
                           !bad_link_pop(end->inbound[CHANNEL_STATE], now_us, &packet))) {
        return false;
    }
    end->heard_us = now_us;
    end->is_open = packet.tag != TAG_CLOSE;
    *event = end->is_open
                 ? (TransportEvent){.kind = TRANSPORT_MESSAGE,
                                    .channel = (Channel)packet.tag,
                                    .bytes = packet.bytes,
                                    .size = packet.size}
                 : (TransportEvent){.kind = TRANSPORT_CLOSED, .reason = (Reason)packet.bytes[0]};
    return true;
}

static bool poll_end(Cable *cable, End *end, Transport *transport, TransportEvent *event) {
    if (!end->is_open) {
        return false;
    }
    if (!end->has_reported_open) {
        end->has_reported_open = true;
        *event = (TransportEvent){
            .kind = TRANSPORT_CONNECTED, .address = cable->address, .max_bytes = cable->max_bytes};
        return true;
    }
    if (cable->has_moved && end == &cable->ends[SERVER_END]) {
        cable->has_moved = false;
        *event = (TransportEvent){.kind = TRANSPORT_MOVED, .address = cable->address};
        return true;
    }
    if (take_packet(cable, end, event)) {
        transport->totals.bytes_in += event->size + HEADERS_BYTES;
        return true;
    }
    // The wire keeps a quiet connection alive, so only darkness times out.
    end->heard_us = cable->is_dark ? end->heard_us : cable->net->now_us;
    end->is_open = cable->net->now_us - end->heard_us <= (int64_t)SILENCE_TIMEOUT_MS * US_PER_MS;
    *event = (TransportEvent){.kind = TRANSPORT_CLOSED, .reason = REASON_TIMED_OUT};
    return !end->is_open;
}

static void push(Cable *cable, int32_t to, uint32_t tag, const uint8_t *bytes, size_t size) {
    if (!cable->ends[1 - to].is_open || (cable->is_dark && tag == CHANNEL_STATE)) {
        return;
    }
    uint8_t copy[MESSAGE_MAX_BYTES];
    if (size > (tag == CHANNEL_STATE ? cable->max_bytes : sizeof copy)) {
        abort();
    }
    memcpy(copy, bytes, size);
    if (to == CLIENT_END && tag == CHANNEL_STATE && cable->corruptions > 0) {
        cable->corruptions--;
        copy[size / 2] ^= 0x10;
    }
    bad_link_push(cable->ends[to].inbound[tag == CHANNEL_STATE ? CHANNEL_STATE : CHANNEL_RELIABLE],
                  cable->net->now_us, (LinkPacket){tag, copy, size});
}

static void close_end(Cable *cable, int32_t end, Reason reason) {
    push(cable, 1 - end, TAG_CLOSE, &(uint8_t){(uint8_t)reason}, 1);
    cable->ends[end].is_open = false;
}

static void do_nothing(Transport *self) {
    (void)self;
}

static size_t no_backlog(const Transport *self, PeerId peer) {
    (void)self, (void)peer;
    return 0;
}

static void client_receive(Transport *self, int64_t now_us) {
    (void)self, (void)now_us;
}

static bool client_poll(Transport *self, TransportEvent *event) {
    Cable *cable = (Cable *)self;
    return poll_end(cable, &cable->ends[CLIENT_END], self, event);
}

static void client_send(Transport *self, PeerId peer, Channel channel, const uint8_t *bytes,
                        size_t size) {
    (void)peer;
    self->totals.bytes_out += size + HEADERS_BYTES;
    push((Cable *)self, SERVER_END, channel, bytes, size);
}

static void client_close(Transport *self, PeerId peer, Reason reason) {
    (void)peer;
    close_end((Cable *)self, CLIENT_END, reason);
}

static void client_unplug(Transport *self) {
    close_end((Cable *)self, CLIENT_END, REASON_NONE);
    ((Cable *)self)->has_client = false;
}

static void server_receive(Transport *self, int64_t now_us) {
    (void)now_us;
    ((VirtualNet *)self)->cursor = 0;
}

static bool server_poll(Transport *self, TransportEvent *event) {
    VirtualNet *net = (VirtualNet *)self;
    for (; net->cursor < self->peer_capacity; net->cursor++) {
        Cable *cable = &net->cables[net->cursor];
        if (poll_end(cable, &cable->ends[SERVER_END], self, event)) {
            event->peer = net->cursor;
            return true;
        }
    }
    return false;
}

static void server_send(Transport *self, PeerId peer, Channel channel, const uint8_t *bytes,
                        size_t size) {
    push(&((VirtualNet *)self)->cables[peer], CLIENT_END, channel, bytes, size);
}

static void server_close(Transport *self, PeerId peer, Reason reason) {
    close_end(&((VirtualNet *)self)->cables[peer], SERVER_END, reason);
}

VirtualNet *virtual_net_create(uint32_t peers, uint64_t seed) {
    VirtualNet *net = memory_alloc(1, sizeof *net);
    net->server = (Transport){server_receive, server_poll, server_send, do_nothing,
                              server_close,   no_backlog,  do_nothing,  .peer_capacity = peers};
    net->cables = memory_alloc(peers, sizeof *net->cables);
    net->rng.state = seed;
    return net;
}

static void free_links(Cable *cable) {
    for (int32_t i = 0; cable->net != NULL && i < 2 * CHANNEL_COUNT; i++) {
        bad_link_destroy(cable->ends[i / CHANNEL_COUNT].inbound[i % CHANNEL_COUNT]);
    }
}

void virtual_net_destroy(VirtualNet *net) {
    for (PeerId peer = 0; peer < net->server.peer_capacity; peer++) {
        free_links(&net->cables[peer]);
    }
    free(net->cables);
    free(net);
}

void virtual_net_set_time(VirtualNet *net, int64_t now_us) {
    net->now_us = now_us;
}

Transport *virtual_net_server(VirtualNet *net) {
    return &net->server;
}

Transport *virtual_net_connect(VirtualNet *net, LinkQuality quality, uint32_t host,
                               uint32_t max_bytes) {
    Cable *cable = net->cables;
    while (cable->has_client || cable->ends[SERVER_END].is_open) {
        if (++cable == net->cables + net->server.peer_capacity) {
            return NULL;
        }
    }
    free_links(cable);
    *cable = (Cable){.client = {client_receive, client_poll, client_send, do_nothing, client_close,
                                no_backlog, client_unplug, .peer_capacity = 1},
                     .net = net,
                     .has_client = true,
                     .max_bytes = max_bytes,
                     .address = address_ipv4(host, (uint16_t)(1024 + (cable - net->cables)))};
    for (int32_t i = 0; i < 2; i++) {
        End *end = &cable->ends[i];
        *end = (End){.is_open = true, .heard_us = net->now_us};
        end->inbound[CHANNEL_STATE] = bad_link_create(quality, rng_next(&net->rng));
        end->inbound[CHANNEL_RELIABLE] =
            bad_link_create((LinkQuality){.delay_ms = quality.delay_ms + quality.jitter_ms}, 0);
    }
    return &cable->client;
}

void virtual_net_set_dark(Transport *client, bool is_dark) {
    ((Cable *)client)->is_dark = is_dark;
}

void virtual_net_corrupt(Transport *client, int32_t count) {
    ((Cable *)client)->corruptions = count;
}

void virtual_net_move(Transport *client, const char *host) {
    Cable *cable = (Cable *)client;
    cable->has_moved = address_parse_host(host, &cable->address);
    cable->address = address_with_port(cable->address, 1024);
}
