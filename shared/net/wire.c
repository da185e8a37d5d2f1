#include "net/wire_state.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include <sodium.h>

#include "base/memory.h"
#include "platform/clock.h"

enum {
    DATAGRAMS_PER_TICK = 16384,
    SWEEP_EVERY_US = 200 * US_PER_MS,
    KEEP_ALIVE_US = 400 * US_PER_MS,
    OPENING_SILENCE_US = 4 * US_PER_S,
    OPENING_US = 15 * US_PER_S,
    CLOSING_US = 3 * US_PER_S,
    GOODBYES_AFTER_US = 1500 * US_PER_MS,
    MOVE_EVERY_US = 200 * US_PER_MS,
    REPLIES_PER_SWEEP = 32,
    SMALL_DATAGRAM_BYTES = 548, // what every IPv4 path must carry
    SIZE_PROOF_LASTS_US = 5 * US_PER_S,
    REOPENING_US = US_PER_S, // for a browser to go on from another WebSocket
};

// What a challenge asks to be said back. The wire can work it out again, so it stores none.
typedef uint64_t Token;
typedef enum { CHALLENGE_SMALL, CHALLENGE_LARGE } ChallengeSize;

void wire_init(Wire *wire, WireSetup setup, const WireEnd *end, uint32_t capacity,
               size_t batch_size) {
    static_assert(sizeof wire->secret == crypto_shorthash_KEYBYTES, "it is a SipHash key");
    assert(capacity <= 1U << WIRE_SLOT_BITS);
    Datagram *datagrams = memory_reserve(2 * batch_size, sizeof *datagrams);
    *wire = (Wire){.setup = setup,
                   .end = end,
                   .silence_us = (int64_t)SILENCE_TIMEOUT_MS * US_PER_MS,
                   .slots = memory_alloc(capacity, sizeof(Slot)),
                   .inbox = {.capacity = batch_size, .items = datagrams},
                   .outbox = {.capacity = batch_size, .items = datagrams + batch_size}};
    setup.above->peer_capacity = capacity;
    auth_random(wire->secret, sizeof wire->secret);
}

void wire_destroy(Wire *wire) {
    wire_flush(wire);
    wire->setup.path->destroy(wire->setup.path);
    sodium_memzero(wire->slots, wire->setup.above->peer_capacity * sizeof(Slot));
    free(wire->slots);
    free(wire->inbox.items);
    free(wire);
}

NoiseBytes wire_prologue(void) {
    static const uint8_t prologue[] = {'S', 'o', 'r', 't', 'i', 'e', PROTOCOL_VERSION};
    return (NoiseBytes){prologue, sizeof prologue};
}

uint64_t wire_keyed_hash(const Wire *wire, const Route *route, const void *more, size_t size) {
    const uint32_t carriers[] = {route->web_socket, route->relay};
    enum { CARRIERS_AT = 2 * ADDRESS_PACKED_BYTES, MORE_AT = CARRIERS_AT + sizeof carriers };
    uint8_t bytes[MORE_AT + NOISE_KEY_BYTES];
    address_pack(route->remote, bytes);
    address_pack(route->local, &bytes[ADDRESS_PACKED_BYTES]);
    memcpy(&bytes[CARRIERS_AT], carriers, sizeof carriers);
    memcpy(&bytes[MORE_AT], more, size);
    uint64_t hash = 0;
    crypto_shorthash((uint8_t *)&hash, bytes, MORE_AT + size, wire->secret);
    return hash;
}

void wire_keep_quiet(Wire *wire, int64_t silence_us) {
    wire->is_quiet = true;
    wire->silence_us = silence_us;
}

void wire_set_time(Wire *wire, int64_t now_us) {
    wire->now_us = now_us;
}

void wire_set_phase(Wire *wire, PeerId id, SlotPhase phase) {
    Slot *slot = &wire->slots[id];
    slot->phase = phase;
    slot->phase_since_us = slot->heard_us = wire->now_us;
}

void wire_key_slot(Wire *wire, PeerId id, uint32_t connection, const NoiseSession *session) {
    wire->slots[id] = (Slot){.route = wire->slots[id].route,
                             .seal = seal_create(connection, session),
                             .sent_us = wire->now_us,
                             .size_proven_us = wire->now_us,
                             .handshake_hash = session->hash};
    wire_set_phase(wire, id, SLOT_OPENING);
    wire->setup.hooks->keyed(wire->setup.above, id);
}

void wire_note_open(Wire *wire, PeerId peer) {
    wire_set_phase(wire, peer, SLOT_OPEN);
}

void wire_note_closing(Wire *wire, PeerId peer, Reason reason) {
    if (wire->slots[peer].phase != SLOT_FREE) {
        wire_set_phase(wire, peer, SLOT_CLOSING);
        wire->slots[peer].close_reason = reason;
    }
}

void wire_note_closed(Wire *wire, PeerId peer) {
    wire->slots[peer] = (Slot){0};
}

void wire_expire(Wire *wire, PeerId id) {
    wire_note_closed(wire, id);
    wire->setup.hooks->expired(wire->setup.above, id);
}

void wire_flush(Wire *wire) {
    Batch *outbox = &wire->outbox;
    if (outbox->count == 0) {
        return;
    }
    TransportTotals *totals = &wire->setup.above->totals;
    for (size_t i = 0; i < outbox->count; i++) {
        totals->bytes_out += outbox->items[i].size;
    }
    totals->datagrams_out += outbox->count;
    NetPath *path = wire->setup.path;
    totals->socket_errors += path->send(path, wire->now_us, outbox->items, outbox->count);
    outbox->count = 0;
}

static Datagram *post(Wire *wire, const Route *route) {
    if (wire->outbox.count == wire->outbox.capacity) {
        wire_flush(wire);
    }
    Datagram *datagram = &wire->outbox.items[wire->outbox.count++];
    datagram->route = *route;
    datagram->age_us = 0;
    return datagram;
}

void wire_send_probe(Wire *wire, const Route *route, const Probe *probe) {
    Datagram *datagram = post(wire, route);
    datagram->size = (uint32_t)probe_write(probe, datagram->bytes);
}

void wire_send_handshake(Wire *wire, const Route *route, Header header, NoiseBytes message) {
    Datagram *datagram = post(wire, route);
    datagram->size = route_max_bytes(route);
    memset(datagram->bytes, 0, datagram->size);
    header_write(header, datagram->bytes);
    if (message.size > 0) {
        memcpy(datagram->bytes + HEADER_BYTES, message.bytes, message.size);
    }
}

static void send_sealed(Wire *wire, Slot *slot, const Route *route, DatagramKind kind,
                        NoiseBytes plain) {
    const bool is_sealed = seal_close(&slot->seal, kind, plain, post(wire, route));
    wire->outbox.count -= !is_sealed;
}

void wire_send(Wire *wire, PeerId to, const uint8_t *plain, size_t size) {
    Slot *slot = &wire->slots[to];
    if (slot->phase >= SLOT_OPENING) {
        slot->sent_us = wire->now_us;
        slot->has_sent_large |= size + SEAL_BYTES > SMALL_DATAGRAM_BYTES;
        send_sealed(wire, slot, &slot->route, DATAGRAM_PAYLOAD, (NoiseBytes){plain, size});
    }
}

static Token token_for(const Wire *wire, const Slot *slot, const Route *route, ChallengeSize size) {
    const uint32_t occasion[] = {slot->seal.connection, slot->moves, size};
    return wire_keyed_hash(wire, route, occasion, sizeof occasion);
}

static void challenge(Wire *wire, Slot *slot, const Route *route, ChallengeSize size) {
    const Token token = token_for(wire, slot, route, size);
    uint8_t plain[SEAL_PLAIN_MAX_BYTES] = {0};
    memcpy(plain, &token, sizeof token);
    const size_t large_bytes = route_max_bytes(route) - SEAL_BYTES;
    send_sealed(wire, slot, route, DATAGRAM_CHALLENGE,
                (NoiseBytes){plain, size == CHALLENGE_LARGE ? large_bytes : sizeof token});
}

static void echo(Wire *wire, Slot *slot, Token token) {
    slot->sent_us = wire->now_us;
    send_sealed(wire, slot, &slot->route, DATAGRAM_ECHO,
                (NoiseBytes){(const uint8_t *)&token, sizeof token});
}

static void take_echo(Wire *wire, PeerId id, Token token) {
    Slot *slot = &wire->slots[id];
    if (token == token_for(wire, slot, &slot->route, CHALLENGE_LARGE)) {
        slot->size_proven_us = wire->now_us;
        slot->has_sent_large = false;
        slot->small_trips = 0;
    } else if (token == token_for(wire, slot, &slot->route, CHALLENGE_SMALL) &&
               slot->has_sent_large && ++slot->small_trips == WIRE_SMALL_TRIPS_TO_CONVICT &&
               slot->phase == SLOT_OPEN) {
        wire->setup.hooks->failed(wire->setup.above, id, REASON_LARGE_DATAGRAMS_LOST, 0);
    }
}

// The datagram is authentic, but anyone on the path could have sent a copy from anywhere. Only the
// peer can read a challenge, so the connection moves when the echo comes from where that went.
static void consider_move(Wire *wire, PeerId id, const Datagram *datagram, Token token) {
    Slot *slot = &wire->slots[id];
    const Header header = header_read(datagram);
    if (header.number < slot->newest_on_route || slot->phase != SLOT_OPEN ||
        wire->now_us < slot->next_move_us) {
        return;
    }
    if (header.kind == DATAGRAM_ECHO &&
        token == token_for(wire, slot, &datagram->route, CHALLENGE_SMALL)) {
        slot->route = datagram->route;
        slot->newest_on_route = header.number;
        slot->moves++;
        slot->next_move_us = wire->now_us + MOVE_EVERY_US;
        slot->route_has_closed = false;
        wire->setup.above->totals.moves++;
        wire->setup.hooks->moved(wire->setup.above, id);
    } else if (datagram->size >= SEAL_BYTES + sizeof token && slot->replies++ < REPLIES_PER_SWEEP) {
        challenge(wire, slot, &datagram->route, CHALLENGE_SMALL);
    }
}

static bool route_equal(const Route *a, const Route *b) {
    return a->web_socket == b->web_socket && a->relay == b->relay &&
           address_equal(a->remote, b->remote) && address_equal(a->local, b->local);
}

// Returns the size of the payload, or 0 if there is none for the layer above.
static size_t take_sealed(Wire *wire, const Datagram *datagram, uint8_t *plain, PeerId *from) {
    TransportTotals *totals = &wire->setup.above->totals;
    const Header header = header_read(datagram);
    *from = wire->end->is_server ? header.connection % (1U << WIRE_SLOT_BITS) : 0;
    Slot *slot = *from < wire->setup.above->peer_capacity ? &wire->slots[*from] : NULL;
    const bool is_on_route = slot != NULL && route_equal(&slot->route, &datagram->route);
    const SealVerdict verdict =
        slot != NULL && slot->phase >= SLOT_OPENING && (is_on_route || wire->end->is_server)
            ? seal_open(&slot->seal, datagram, plain)
            : SEAL_FORGED;
    if (verdict != SEAL_OPENED) {
        ++*(verdict == SEAL_FORGED ? &totals->forged : &totals->repeated);
        return 0;
    }
    const size_t size = datagram->size - SEAL_BYTES;
    Token token = 0;
    memcpy(&token, plain, size >= sizeof token ? sizeof token : 0);
    slot->heard_us = wire->now_us;
    if (!is_on_route) {
        consider_move(wire, *from, datagram, token);
    } else if (header.number > slot->newest_on_route) {
        slot->newest_on_route = header.number;
    }
    if (header.kind == DATAGRAM_CHALLENGE && size >= sizeof token &&
        slot->replies++ < REPLIES_PER_SWEEP) {
        echo(wire, slot, token);
    } else if (header.kind == DATAGRAM_ECHO && is_on_route) {
        take_echo(wire, *from, token);
    } else if (header.kind == DATAGRAM_GOODBYE && size == 1 && slot->phase == SLOT_OPEN) {
        const Reason reason = plain[0] < REASON_COUNT ? (Reason)plain[0] : REASON_NONE;
        wire->setup.hooks->failed(wire->setup.above, *from, reason, 0);
    }
    return header.kind == DATAGRAM_PAYLOAD ? size : 0;
}

void wire_start_reading(Wire *wire) {
    wire->reads_left = (int32_t)(DATAGRAMS_PER_TICK / wire->inbox.capacity);
}

bool wire_may_have_more(const Wire *wire) {
    return wire->next_in_inbox < wire->inbox.count || wire->reads_left > 0;
}

size_t wire_read(Wire *wire, uint8_t *plain, PeerId *from) {
    Batch *inbox = &wire->inbox;
    TransportTotals *totals = &wire->setup.above->totals;
    size_t size = 0;
    while (size == 0 && wire_may_have_more(wire)) {
        if (wire->next_in_inbox == inbox->count) {
            NetPath *path = wire->setup.path;
            inbox->count = path->receive(path, wire->now_us, inbox->items, inbox->capacity);
            wire->next_in_inbox = 0;
            wire->reads_left = inbox->count == inbox->capacity ? wire->reads_left - 1 : 0;
            continue;
        }
        const Datagram *datagram = &inbox->items[wire->next_in_inbox++];
        totals->bytes_in += datagram->size;
        totals->datagrams_in++;
        const DatagramKind kind = header_read(datagram).kind;
        if (kind >= DATAGRAM_PAYLOAD && kind <= DATAGRAM_GOODBYE) {
            size = take_sealed(wire, datagram, plain, from);
        } else {
            wire->end->take_unsealed(wire, datagram);
        }
    }
    return size;
}

static void sweep_open(Wire *wire, PeerId id) {
    Slot *slot = &wire->slots[id];
    if (wire->now_us - slot->heard_us > wire->silence_us) {
        wire->setup.hooks->failed(wire->setup.above, id, REASON_TIMED_OUT, 0);
    } else if (slot->route_has_closed && wire->now_us - slot->heard_us > REOPENING_US) {
        wire->setup.hooks->failed(wire->setup.above, id, REASON_LEFT, 0);
    } else if (slot->has_sent_large && wire->now_us - slot->size_proven_us > SIZE_PROOF_LASTS_US) {
        // A path can narrow at any time. Loss takes either size alike, so the two are compared.
        challenge(wire, slot, &slot->route, CHALLENGE_SMALL);
        challenge(wire, slot, &slot->route, CHALLENGE_LARGE);
    } else if (!wire->is_quiet && wire->now_us - slot->sent_us > KEEP_ALIVE_US) {
        echo(wire, slot, 0);
    }
}

// The other end may count itself open already, and must not take ENet's slow resends for silence.
static void sweep_opening(Wire *wire, PeerId id) {
    Slot *slot = &wire->slots[id];
    if (wire->now_us - slot->phase_since_us > OPENING_US ||
        wire->now_us - slot->heard_us > OPENING_SILENCE_US) {
        wire_expire(wire, id);
    } else if (slot->seal.newest > 0 && wire->now_us - slot->sent_us > KEEP_ALIVE_US) {
        echo(wire, slot, 0);
    }
}

// On a slow and lossy link ENet has time for only one or two tries at saying why.
static void sweep_closing(Wire *wire, PeerId id) {
    Slot *slot = &wire->slots[id];
    const int64_t age_us = wire->now_us - slot->phase_since_us;
    if (age_us > CLOSING_US) {
        wire_expire(wire, id);
    } else if (age_us > GOODBYES_AFTER_US) {
        send_sealed(wire, slot, &slot->route, DATAGRAM_GOODBYE,
                    (NoiseBytes){&(uint8_t){(uint8_t)slot->close_reason}, 1});
    }
}

void wire_tend(Wire *wire) {
    wire->end->tend(wire);
    if (wire->now_us - wire->swept_us < SWEEP_EVERY_US) {
        return;
    }
    wire->swept_us = wire->now_us;
    for (PeerId id = 0; id < wire->setup.above->peer_capacity; id++) {
        wire->slots[id].replies = 0;
        const SlotPhase phase = wire->slots[id].phase;
        if (phase == SLOT_OPEN) {
            sweep_open(wire, id);
        } else if (phase == SLOT_OPENING) {
            sweep_opening(wire, id);
        } else if (phase == SLOT_CLOSING) {
            sweep_closing(wire, id);
        }
    }
}

Address wire_peer_address(const Wire *wire, PeerId peer) {
    return wire->slots[peer].route.remote;
}

size_t wire_max_payload(const Wire *wire, PeerId peer) {
    return route_max_bytes(&wire->slots[peer].route) - SEAL_BYTES;
}

HandshakeHash wire_handshake_hash(const Wire *wire, PeerId peer) {
    HandshakeHash hash;
    memcpy(hash.bytes, wire->slots[peer].handshake_hash.bytes, sizeof hash.bytes);
    return hash;
}

NetPath *wire_path(const Wire *wire) {
    return wire->setup.path;
}

bool wire_is_idle(const Wire *wire) {
    PeerId id = 0;
    while (id < wire->setup.above->peer_capacity && wire->slots[id].phase == SLOT_FREE) {
        id++;
    }
    return id == wire->setup.above->peer_capacity;
}
