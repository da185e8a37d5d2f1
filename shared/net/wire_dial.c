// The client's end of the wire: it asks for a cookie, and then shakes hands with it.
#include "net/wire_state.h"

#include <stdlib.h>
#include <string.h>

#include <sodium.h>

#include "base/memory.h"
#include "platform/clock.h"

enum {
    BATCH_SIZE = 4,
    // Each client has a pace of its own, so that a crowd's tries spread over several ticks.
    ASK_EVERY_US = 200 * US_PER_MS,
    ASK_SPREAD_US = 100 * US_PER_MS,
    NO_ANSWER_US = 4 * US_PER_S,
    // Probes are not sealed, so one answer may be damaged.
    ANSWERS_TO_BELIEVE_VERSION = 3,
};

typedef struct {
    Wire wire;
    bool is_dialling;
    bool is_over;        // it has been open, or has given up
    AddressList servers; // only the winner, once one has answered
    Fingerprint required;
    uint32_t first_token, asks, newest_answered;
    int64_t heard_us, next_ask_us;

    bool speaks_our_version;
    uint32_t other_version, other_version_answers;

    uint32_t cookie, small_trips;
    NoiseHandshake handshake;
    uint8_t request[NOISE_REQUEST_BYTES];
} Dialler;

static void start_dialling(Dialler *dialler) {
    NoiseKey ephemeral;
    auth_random(&ephemeral, sizeof ephemeral);
    dialler->handshake =
        noise_write_request(wire_prologue(), &ephemeral, (NoiseBytes){0}, dialler->request);
    sodium_memzero(&ephemeral, sizeof ephemeral);
    dialler->is_dialling = true;
    dialler->small_trips = 0;
    dialler->heard_us = dialler->next_ask_us = dialler->wire.now_us;
}

static void give_up(Dialler *dialler, Reason reason) {
    const WireSetup *setup = &dialler->wire.setup;
    dialler->is_dialling = false;
    dialler->is_over = true;
    setup->hooks->failed(setup->above, 0, reason, dialler->other_version);
}

static void take_other_version(Dialler *dialler, uint32_t version) {
    dialler->other_version_answers =
        version == dialler->other_version ? dialler->other_version_answers + 1 : 1;
    dialler->other_version = version;
    if (!dialler->speaks_our_version &&
        dialler->other_version_answers == ANSWERS_TO_BELIEVE_VERSION) {
        give_up(dialler, REASON_WRONG_VERSION);
    }
}

// Each answer is met with a request, so that the handshake is repeated until it works.
static void take_cookie(Dialler *dialler, const Route *route, const Probe *probe) {
    Wire *wire = &dialler->wire;
    const uint32_t ask = probe->token - dialler->first_token;
    if (probe->kind != PROBE_COOKIE || ask > dialler->asks || ask <= dialler->newest_answered ||
        (dialler->speaks_our_version && !address_equal(route->remote, dialler->servers.items[0]))) {
        return;
    }
    dialler->newest_answered = ask;
    dialler->heard_us = wire->now_us;
    if (probe->version != PROTOCOL_VERSION) {
        take_other_version(dialler, probe->version);
    } else if (dialler->small_trips++ == WIRE_SMALL_TRIPS_TO_CONVICT) {
        give_up(dialler, REASON_LARGE_DATAGRAMS_LOST);
    } else {
        dialler->speaks_our_version = true;
        dialler->servers = (AddressList){1, {route->remote}};
        dialler->cookie = probe->cookie;
        wire_send_handshake(wire, route, (Header){DATAGRAM_REQUEST, 0, probe->cookie},
                            (NoiseBytes){dialler->request, sizeof dialler->request});
    }
}

static void take_response(Dialler *dialler, const Datagram *response) {
    Wire *wire = &dialler->wire;
    Datagram payload = {.size = HEADER_BYTES};
    NoiseSession session;
    if (!noise_read_response(&dialler->handshake,
                             (NoiseBytes){response->bytes + HEADER_BYTES, WIRE_RESPONSE_BYTES},
                             payload.bytes, &session)) {
        wire->setup.above->totals.forged++;
        return;
    }
    ServerKey *key = &wire->setup.above->server_key;
    memcpy(key->bytes, session.responder.bytes, sizeof key->bytes);
    const Fingerprint fingerprint = fingerprint_of(key);
    if (dialler->required.text[0] != '\0' && !fingerprint_equal(&fingerprint, &dialler->required)) {
        give_up(dialler, REASON_WRONG_KEY);
    } else {
        dialler->is_dialling = false;
        wire->slots[0].route = response->route;
        wire_key_slot(wire, 0, header_read(&payload).connection, &session);
    }
    sodium_memzero(&dialler->handshake, sizeof dialler->handshake);
    sodium_memzero(&session, sizeof session);
}

static void take_unsealed(Wire *wire, const Datagram *datagram) {
    Dialler *dialler = (Dialler *)wire;
    if (!dialler->is_dialling) {
        return;
    }
    const Header header = header_read(datagram);
    const bool is_handshake = dialler->speaks_our_version &&
                              datagram->size == route_max_bytes(&datagram->route) &&
                              address_equal(datagram->route.remote, dialler->servers.items[0]);
    Probe probe;
    if (is_handshake && header.kind == DATAGRAM_RESPONSE) {
        take_response(dialler, datagram);
    } else if (is_handshake && header.kind == DATAGRAM_WAIT && header.number == dialler->cookie) {
        dialler->small_trips = 0;
    } else if (probe_read(datagram->bytes, datagram->size, &probe)) {
        take_cookie(dialler, &datagram->route, &probe);
    }
}

static void ask_for_cookies(Dialler *dialler) {
    Wire *wire = &dialler->wire;
    dialler->next_ask_us = wire->now_us + ASK_EVERY_US + dialler->first_token % ASK_SPREAD_US;
    const Probe probe = {.kind = PROBE_ASK_COOKIE,
                         .version = PROTOCOL_VERSION,
                         .token = dialler->first_token + ++dialler->asks};
    for (uint32_t i = 0; i < dialler->servers.count; i++) {
        wire_send_probe(wire, &(Route){.remote = dialler->servers.items[i]}, &probe);
    }
}

static void tend(Wire *wire) {
    Dialler *dialler = (Dialler *)wire;
    const SlotPhase phase = wire->slots[0].phase;
    dialler->is_over |= phase >= SLOT_OPEN;
    // Also after a handshake that led nowhere, as when a busy server gave its slot to another.
    if (!dialler->is_over && !dialler->is_dialling && phase == SLOT_FREE) {
        start_dialling(dialler);
    }
    if (dialler->is_dialling && wire->now_us - dialler->heard_us > NO_ANSWER_US) {
        const bool differs = !dialler->speaks_our_version && dialler->other_version_answers > 0;
        give_up(dialler, differs ? REASON_WRONG_VERSION : REASON_NO_ANSWER);
    } else if (dialler->is_dialling && wire->now_us >= dialler->next_ask_us) {
        ask_for_cookies(dialler);
    }
}

Wire *wire_dial(WireSetup setup, const AddressList *servers, const Fingerprint *required,
                int64_t now_us) {
    static const WireEnd end = {take_unsealed, tend, .is_server = false};
    Dialler *dialler = memory_alloc(1, sizeof *dialler);
    wire_init(&dialler->wire, setup, &end, 1, BATCH_SIZE);
    wire_set_time(&dialler->wire, now_us);
    dialler->servers = *servers;
    dialler->required = *required;
    auth_random(&dialler->first_token, sizeof dialler->first_token);
    return &dialler->wire;
}
