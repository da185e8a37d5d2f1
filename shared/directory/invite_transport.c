#include "directory/invite_transport.h"

#include <stdlib.h>

#include "base/memory.h"
#include "net/udp_path.h"

// The rendezvous, for a transport that will destroy the path it is given.
typedef struct {
    NetPath path;
    NetPath *rendezvous;
} LentPath;

typedef struct {
    Transport transport;
    LentPath lent;
    Fingerprint required;
    Transport *game; // NULL until there is a way
    Reason failure;
    bool is_closed;
} InviteTransport;

static size_t lent_receive(NetPath *path, int64_t now_us, Datagram *datagrams, size_t capacity) {
    NetPath *rendezvous = ((LentPath *)path)->rendezvous;
    return rendezvous->receive(rendezvous, now_us, datagrams, capacity);
}

static size_t lent_send(NetPath *path, int64_t now_us, const Datagram *datagrams, size_t count) {
    NetPath *rendezvous = ((LentPath *)path)->rendezvous;
    return rendezvous->send(rendezvous, now_us, datagrams, count);
}

static void lent_destroy(NetPath *path) {
    (void)path;
}

static void dial_game(InviteTransport *self, const RendezvousState *found, int64_t now_us) {
    const DialSetup setup = {.servers = {1, {found->address}},
                             .required = fingerprint_of(&found->key)};
    if (self->required.text[0] != '\0' && !fingerprint_equal(&self->required, &setup.required)) {
        self->transport.server_key = found->key;
        self->failure = REASON_WRONG_KEY;
        return;
    }
    self->game = enet_transport_dial_over(&self->lent.path, &setup, now_us, &(Error){0});
    self->failure = self->game == NULL ? REASON_NO_ANSWER : REASON_NONE;
}

// As at the socket, where the relay's wrapping counts too.
static void count_traffic(InviteTransport *self) {
    TransportTotals *totals = &self->transport.totals;
    *totals = self->game->totals;
    if (invite_transport_way(&self->transport) == WAY_RELAY) {
        totals->bytes_in += CLIENT_CARGO_WRAP_BYTES * totals->datagrams_in;
        totals->bytes_out += CLIENT_CARGO_WRAP_BYTES * totals->datagrams_out;
    }
}

static void receive(Transport *transport, int64_t now_us) {
    InviteTransport *self = (InviteTransport *)transport;
    if (self->game != NULL) {
        self->game->receive(self->game, now_us);
        count_traffic(self);
        transport->server_key = self->game->server_key;
    } else {
        Datagram unused[4];
        lent_receive(&self->lent.path, now_us, unused, COUNT_OF(unused));
    }
    if (self->failure == REASON_NONE) {
        const RendezvousState state = rendezvous_state(self->lent.rendezvous);
        self->failure = state.failure;
        if (self->game == NULL && state.failure == REASON_NONE && state.way != WAY_NONE) {
            dial_game(self, &state, now_us);
        }
    }
}

// The server's own last word says more than the relay's end that follows it.
static bool poll_transport(Transport *transport, TransportEvent *event) {
    InviteTransport *self = (InviteTransport *)transport;
    if (self->is_closed) {
        return false;
    }
    if (self->game == NULL || !self->game->poll(self->game, event)) {
        if (self->failure == REASON_NONE) {
            return false;
        }
        *event = (TransportEvent){.kind = TRANSPORT_CLOSED, .reason = self->failure};
    }
    self->is_closed = event->kind == TRANSPORT_CLOSED;
    return true;
}

static void send_message(Transport *transport, PeerId peer, Channel channel, const uint8_t *bytes,
                         size_t size) {
    Transport *game = ((InviteTransport *)transport)->game;
    if (game != NULL) {
        game->send(game, peer, channel, bytes, size);
    }
}

static void flush(Transport *transport) {
    Transport *game = ((InviteTransport *)transport)->game;
    if (game != NULL) {
        game->flush(game);
        count_traffic((InviteTransport *)transport);
    }
}

static void close_peer(Transport *transport, PeerId peer, Reason reason) {
    InviteTransport *self = (InviteTransport *)transport;
    if (self->game != NULL) {
        self->game->close(self->game, peer, reason);
    } else {
        self->failure = reason;
        self->is_closed = true;
    }
}

static size_t backlog(const Transport *transport, PeerId peer) {
    const Transport *game = ((const InviteTransport *)transport)->game;
    return game != NULL ? game->backlog(game, peer) : 0;
}

static void destroy(Transport *transport) {
    InviteTransport *self = (InviteTransport *)transport;
    if (self->game != NULL) {
        self->game->destroy(self->game);
    }
    self->lent.rendezvous->destroy(self->lent.rendezvous);
    free(self);
}

Transport *invite_transport_over(NetPath *rendezvous, const Fingerprint *required) {
    InviteTransport *self = memory_alloc(1, sizeof *self);
    self->transport = (Transport){.receive = receive,
                                  .poll = poll_transport,
                                  .send = send_message,
                                  .flush = flush,
                                  .close = close_peer,
                                  .backlog = backlog,
                                  .destroy = destroy,
                                  .peer_capacity = 1};
    self->lent = (LentPath){{.receive = lent_receive, .send = lent_send, .destroy = lent_destroy},
                            rendezvous};
    self->required = *required;
    return &self->transport;
}

Transport *invite_transport_dial(const DialSetup *setup, const InviteCode *code, int64_t now_us,
                                 Error *error) {
    const bool is_impaired = impairment_is_set(setup->impairment);
    // The server may turn out to be on either family.
    NetPath *path = udp_path_dial(&(AddressList){.count = 1}, is_impaired, error);
    if (path == NULL) {
        return NULL;
    }
    const RendezvousSetup rendezvous = {setup->servers, *code, ip_networks(),
                                        address_port(udp_path_address(path))};
    if (is_impaired) {
        path = bad_path_create(path, setup->impairment, setup->seed);
    }
    return invite_transport_over(rendezvous_create(path, &rendezvous, now_us), &setup->required);
}

Way invite_transport_way(const Transport *transport) {
    return rendezvous_state(invite_transport_path(transport)).way;
}

NetPath *invite_transport_path(const Transport *transport) {
    return ((const InviteTransport *)transport)->lent.rendezvous;
}
