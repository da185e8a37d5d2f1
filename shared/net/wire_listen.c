// The server's end of the wire: it answers probes, and shakes hands with verified addresses only.
#include "net/wire_state.h"

#include <stdlib.h>
#include <string.h>

#include <sodium.h>

#include "base/memory.h"
#include "base/scalar.h"
#include "platform/clock.h"

enum {
    COOKIE_WINDOW_US = 30 * US_PER_S,
    FAIR_CHANCE_US = 2 * US_PER_S, // to finish opening or closing
    BUCKETS = UINT8_MAX + 1,       // addresses are hashed into these, so forged ones cost no memory
    // A handshake takes three curve operations, and looking at a request a pass over the slots.
    HANDSHAKES_PER_TICK = 8,
    REQUESTS_PER_TICK = 256,
    REQUESTS_PER_BUCKET_TICK = 64,
};

// Each has an allowance of its own, so that a flood of one kind does not block the others.
typedef enum { QUESTION_INFO, QUESTION_COOKIE, QUESTION_EXCESS_REQUEST, QUESTION_COUNT } Question;
static const uint16_t questions_per_s[QUESTION_COUNT] = {
    [QUESTION_INFO] = 40, [QUESTION_COOKIE] = 4000, [QUESTION_EXCESS_REQUEST] = 200};

// A slot's handshake, kept so that a repeated request gets the same response at no cost.
typedef struct {
    uint64_t id; // a keyed hash of the request and its sender
    uint8_t bucket;
    uint8_t message[WIRE_RESPONSE_BYTES]; // the request while it is queued, and then the response
} Handshake;

typedef struct {
    Wire wire;
    NoiseKeyPair key;
    int64_t second;
    uint16_t questions[QUESTION_COUNT][BUCKETS]; // in this second
    uint32_t request_count;                      // these two: in this tick
    uint8_t requests[BUCKETS];
    bool has_queue;
    PeerId next_in_queue;
    Handshake handshakes[]; // by slot
} Listener;

static uint32_t capacity_of(const Listener *listener) {
    return listener->wire.setup.above->peer_capacity;
}

// It ignores which of our addresses was asked, as a broadcast names none.
static uint32_t cookie_for(const Wire *wire, const Route *route, int64_t windows_ago) {
    const int64_t window = wire->now_us / COOKIE_WINDOW_US - windows_ago;
    const Route sender = {
        .remote = route->remote, .web_socket = route->web_socket, .relay = route->relay};
    return (uint32_t)wire_keyed_hash(wire, &sender, &window, sizeof window);
}

// Neighbours, whose groups differ only in their last byte, never share a bucket.
static uint8_t bucket_of(const Wire *wire, Address sender) {
    const AddressGroup group = address_group(sender);
    const AddressGroup neighbourhood = group >> 8;
    return (uint8_t)(wire_keyed_hash(wire, &(Route){0}, &neighbourhood, sizeof group) + group);
}

static bool may_ask(Listener *listener, Address sender, Question question) {
    const int64_t second = listener->wire.now_us / US_PER_S;
    if (second != listener->second) {
        listener->second = second;
        memset(listener->questions, 0, sizeof listener->questions);
    }
    uint16_t *asked = &listener->questions[question][bucket_of(&listener->wire, sender)];
    if (*asked == questions_per_s[question]) {
        return false;
    }
    ++*asked;
    return true;
}

static bool answer_probe(Listener *listener, const Route *route, const Probe *question) {
    Wire *wire = &listener->wire;
    const bool wants_info = question->kind == PROBE_ASK_INFO;
    if ((!wants_info && question->kind != PROBE_ASK_COOKIE) ||
        !may_ask(listener, route->remote, wants_info ? QUESTION_INFO : QUESTION_COOKIE)) {
        return false;
    }
    const ServerInfo *info = &wire->setup.above->info;
    wire_send_probe(wire, route,
                    &(Probe){.kind = wants_info ? PROBE_INFO : PROBE_COOKIE,
                             .version = PROTOCOL_VERSION,
                             .token = question->token,
                             .cookie = wants_info ? info->instance : cookie_for(wire, route, 0),
                             .info = *info});
    return true;
}

// Of the connections that are not open, the oldest from the address that has the most makes way: at
// once for an address with fewer, and otherwise when it has had a fair chance. Returns its slot, or
// the capacity.
static PeerId evict_for(Listener *listener, uint8_t senders_bucket) {
    Wire *wire = &listener->wire;
    uint32_t counts[BUCKETS] = {0};
    PeerId oldest[BUCKETS] = {0};
    uint8_t fullest = 0;
    for (PeerId id = 0; id < capacity_of(listener); id++) {
        const uint8_t bucket = listener->handshakes[id].bucket;
        if (wire->slots[id].phase != SLOT_OPEN) {
            if (counts[bucket]++ == 0 ||
                wire->slots[id].phase_since_us < wire->slots[oldest[bucket]].phase_since_us) {
                oldest[bucket] = id;
            }
            fullest = counts[bucket] > counts[fullest] ? bucket : fullest;
        }
    }
    const PeerId evicted = oldest[fullest];
    const bool has_had_its_chance =
        wire->now_us - wire->slots[evicted].phase_since_us >= FAIR_CHANCE_US;
    if (counts[fullest] == 0 ||
        (counts[fullest] <= counts[senders_bucket] + 1 && !has_had_its_chance)) {
        return capacity_of(listener);
    }
    wire_expire(wire, evicted);
    return evicted;
}

// The slot that this request has or gets, or the capacity if there is no room.
static PeerId slot_for(Listener *listener, const Datagram *request, uint8_t bucket) {
    Wire *wire = &listener->wire;
    const uint8_t *message = request->bytes + HEADER_BYTES;
    const uint64_t request_id =
        wire_keyed_hash(wire, &request->route, message, NOISE_REQUEST_BYTES);
    const PeerId none = capacity_of(listener);
    PeerId chosen = none;
    for (PeerId id = none; id-- > 0;) {
        if (wire->slots[id].phase == SLOT_FREE) {
            chosen = id;
        } else if (listener->handshakes[id].id == request_id) {
            return id;
        }
    }
    chosen = chosen != none ? chosen : evict_for(listener, bucket);
    if (chosen != none) {
        listener->handshakes[chosen] = (Handshake){.id = request_id, .bucket = bucket};
        memcpy(listener->handshakes[chosen].message, message, NOISE_REQUEST_BYTES);
        wire->slots[chosen].route = request->route;
        wire_set_phase(wire, chosen, SLOT_QUEUED);
        listener->has_queue = true;
    }
    return chosen;
}

static void send_response(Listener *listener, PeerId id) {
    wire_send_handshake(&listener->wire, &listener->wire.slots[id].route,
                        (Header){.kind = DATAGRAM_RESPONSE},
                        (NoiseBytes){listener->handshakes[id].message, WIRE_RESPONSE_BYTES});
}

static void send_wait(Wire *wire, const Datagram *request) {
    wire_send_handshake(wire, &request->route,
                        (Header){DATAGRAM_WAIT, 0, header_read(request).number}, (NoiseBytes){0});
}

static bool take_request(Listener *listener, const Datagram *request) {
    Wire *wire = &listener->wire;
    const uint32_t cookie = header_read(request).number;
    if (request->size != route_max_bytes(&request->route) ||
        (cookie != cookie_for(wire, &request->route, 0) &&
         cookie != cookie_for(wire, &request->route, 1))) {
        return false;
    }
    const uint8_t bucket = bucket_of(wire, request->route.remote);
    if (listener->request_count == REQUESTS_PER_TICK ||
        listener->requests[bucket] == REQUESTS_PER_BUCKET_TICK) {
        // Silence would look like a path that drops large datagrams.
        if (may_ask(listener, request->route.remote, QUESTION_EXCESS_REQUEST)) {
            send_wait(wire, request);
        }
        return false;
    }
    listener->request_count++;
    listener->requests[bucket]++;
    const PeerId id = slot_for(listener, request, bucket);
    const Slot *slot = id < capacity_of(listener) ? &wire->slots[id] : NULL;
    if (slot == NULL || (slot->phase == SLOT_QUEUED && slot->phase_since_us != wire->now_us)) {
        send_wait(wire, request);
    } else if (slot->phase == SLOT_OPENING) {
        send_response(listener, id);
    }
    return slot != NULL;
}

static void note_closed_socket(Listener *listener, uint32_t web_socket) {
    for (PeerId id = 0; id < capacity_of(listener); id++) {
        Slot *slot = &listener->wire.slots[id];
        slot->route_has_closed |= slot->route.web_socket == web_socket;
    }
}

static void take_unsealed(Wire *wire, const Datagram *datagram) {
    Listener *listener = (Listener *)wire;
    TransportTotals *totals = &wire->setup.above->totals;
    Probe probe;
    if (header_read(datagram).kind == DATAGRAM_REQUEST) {
        totals->rejected += !take_request(listener, datagram);
    } else if (probe_read(datagram->bytes, datagram->size, &probe)) {
        totals->rejected += !answer_probe(listener, &datagram->route, &probe);
    } else if (datagram->size == 0 && datagram->route.web_socket != 0) {
        note_closed_socket(listener, datagram->route.web_socket);
    } else {
        totals->forged++;
    }
}

static void shake_hands(Listener *listener, PeerId id) {
    Wire *wire = &listener->wire;
    uint8_t *message = listener->handshakes[id].message;
    const NoiseHandshake handshake =
        noise_read_request(wire_prologue(), (NoiseBytes){message, NOISE_REQUEST_BYTES});
    struct {
        NoiseKey ephemeral;
        uint32_t bits;
    } random;
    auth_random(&random, sizeof random);
    const uint32_t connection = (random.bits << WIRE_SLOT_BITS | id) % (1U << WIRE_ID_BITS);
    uint8_t payload[HEADER_BYTES];
    header_write((Header){.connection = connection}, payload);
    NoiseSession session;
    if (noise_write_response(&handshake, &listener->key, &random.ephemeral,
                             (NoiseBytes){payload, sizeof payload}, message, &session)) {
        wire_key_slot(wire, id, connection, &session);
        send_response(listener, id);
    } else {
        wire->setup.above->totals.rejected++;
        wire_expire(wire, id);
    }
    sodium_memzero(&random, sizeof random);
    sodium_memzero(&session, sizeof session);
}

static void tend(Wire *wire) {
    Listener *listener = (Listener *)wire;
    listener->request_count = 0;
    memset(listener->requests, 0, sizeof listener->requests);
    if (!listener->has_queue) {
        return;
    }
    int32_t budget = HANDSHAKES_PER_TICK;
    for (uint32_t seen = 0; seen < capacity_of(listener) && budget > 0; seen++) {
        const PeerId id = listener->next_in_queue;
        listener->next_in_queue = (id + 1) % capacity_of(listener);
        if (wire->slots[id].phase == SLOT_QUEUED) {
            shake_hands(listener, id);
            budget--;
        }
    }
    listener->has_queue = budget == 0;
}

Wire *wire_listen(WireSetup setup, uint32_t capacity, const Identity *identity) {
    static const WireEnd end = {take_unsealed, tend, .is_server = true};
    Listener *listener = memory_alloc(1, sizeof *listener + capacity * sizeof(Handshake));
    // Setting up a batch costs by its size, however few datagrams come.
    wire_init(&listener->wire, setup, &end, capacity, min_uint(capacity / 4 + 1, UDP_BATCH_MAX));
    NoiseKey secret;
    memcpy(secret.bytes, identity->seed, sizeof secret.bytes);
    listener->key = noise_key_pair(&secret);
    memcpy(setup.above->server_key.bytes, listener->key.public.bytes, KEY_BYTES);
    auth_random(&setup.above->info.instance, sizeof setup.above->info.instance);
    return &listener->wire;
}
