// Connections: who they are, what each may say, and when they end.
#include "server/directory/state.h"

#include <stdlib.h>

#include "base/memory.h"
#include "platform/clock.h"

enum {
    TEND_EVERY_US = 10 * US_PER_MS, // the wire's budget for handshakes is for each of these
    SWEEP_EVERY_US = US_PER_S,
    BUSY_FOR_US = US_PER_S,
    REST_US = 200 * US_PER_MS,
    VISIT_US = 30 * US_PER_S,
    GOODBYES = 2, // they are never repeated
};

static const Rate question_rate = {.burst = 64, .every_us = 100 * US_PER_MS};

void directory_send(Directory *directory, PeerId to, DirectoryMessage *message) {
    uint8_t plain[SEAL_PLAIN_MAX_BYTES];
    const size_t size = directory_message_write(message, plain);
    if (size > 0) {
        wire_send(directory->wire, to, plain, size);
    }
}

void directory_set_role(Directory *directory, PeerId id, Role role) {
    DirectoryStats *stats = &directory->stats;
    const Role before = directory->peers[id].role;
    stats->connections += (uint32_t)((role != ROLE_NONE) - (before != ROLE_NONE));
    stats->servers += (uint32_t)((role == ROLE_SERVER) - (before == ROLE_SERVER));
    stats->relayed += (uint32_t)((role == ROLE_RELAYED) - (before == ROLE_RELAYED));
    directory->peers[id].role = role;
}

static void free_place(Directory *directory, PeerId id, Reason reason) {
    for (int32_t i = 0; i < GOODBYES && reason != REASON_LEFT && reason != REASON_TIMED_OUT; i++) {
        directory_send(directory, id,
                       &(DirectoryMessage){.kind = DIRECTORY_GOODBYE, .reason = reason});
    }
    directory_set_role(directory, id, ROLE_NONE);
    directory->peers[id] = (Peer){.generation = directory->peers[id].generation + 1};
    wire_note_closed(directory->wire, id);
}

void directory_dismiss(Directory *directory, PeerId id, Reason reason) {
    const Role role = directory->peers[id].role;
    const bool is_refusal = reason == REASON_FULL || reason == REASON_DIRECTORY_FULL ||
                            reason == REASON_RELAY_FULL || reason == REASON_BAD_KEY;
    directory->stats.refusals += is_refusal;
    const AddressText address = address_text(wire_peer_address(directory->wire, id));
    if (is_refusal) {
        log_write(&directory->log, LOG_WARNING, "refused %s: %s", address.text,
                  reason_name(reason));
    } else if (role == ROLE_SERVER || role == ROLE_RELAYED) {
        log_write(&directory->log, LOG_INFO, "%s %s is gone: %s",
                  role == ROLE_SERVER ? "server" : "player", address.text, reason_name(reason));
    }
    for (PeerId other = 0; role == ROLE_SERVER && other < DIRECTORY_PLACES; other++) {
        if (directory->peers[other].role >= ROLE_INTRODUCED &&
            directory->peers[other].server == id) {
            free_place(directory, other, REASON_UNKNOWN_INVITE);
        }
    }
    free_place(directory, id, reason);
}

// Also after a move, or one could connect from one address and take up a place at another.
static void check_address(Transport *above, PeerId id) {
    Directory *directory = (Directory *)above;
    const Address address = wire_peer_address(directory->wire, id);
    const AddressGroup group = address_group(address);
    directory->peers[id].group = group;
    int32_t count = 0;
    for (const Peer *peer = directory->peers; peer < directory->peers + DIRECTORY_PLACES; peer++) {
        count += peer->role != ROLE_NONE && peer->group == group;
    }
    if (count > directory->limits.max_per_address && !address_is_loopback(address)) {
        directory_dismiss(directory, id, REASON_DIRECTORY_FULL);
    }
}

static void note_failed(Transport *above, PeerId id, Reason reason, uint32_t version) {
    (void)version;
    directory_dismiss((Directory *)above, id, reason);
}

// A connection has no state here until it speaks.
static void ignore(Transport *above, PeerId id) {
    (void)above, (void)id;
}

static bool is_allowed(Role role, DirectoryKind kind) {
    switch (kind) {
    case DIRECTORY_REGISTER:
        return role == ROLE_VISITOR || role == ROLE_SERVER;
    case DIRECTORY_SERVER_CARGO:
        return role == ROLE_SERVER;
    case DIRECTORY_JOIN:
        return role != ROLE_SERVER;
    case DIRECTORY_ASK_RELAY:
        return role == ROLE_INTRODUCED || role == ROLE_RELAYED;
    case DIRECTORY_CLIENT_CARGO:
        return role == ROLE_RELAYED;
    case DIRECTORY_ASK_LIST:
        return role == ROLE_VISITOR;
    default:
        return kind == DIRECTORY_GOODBYE;
    }
}

static void answer(Directory *directory, PeerId id, const DirectoryMessage *question) {
    if (question->kind == DIRECTORY_REGISTER) {
        registry_take(directory, id, &question->registration);
    } else if (question->kind == DIRECTORY_JOIN) {
        introduction_make(directory, id, question);
    } else if (question->kind == DIRECTORY_ASK_RELAY) {
        relay_open(directory, id);
    } else {
        registry_send_pages(directory, id, question->first_place);
    }
}

static void take(Directory *directory, PeerId id, const uint8_t *bytes, size_t size) {
    Peer *peer = &directory->peers[id];
    if (peer->role == ROLE_NONE) {
        wire_note_open(directory->wire, id);
        directory_set_role(directory, id, ROLE_VISITOR);
        peer->expires_us = directory->now_us + VISIT_US;
        check_address(&directory->above, id);
        if (peer->role == ROLE_NONE) {
            return;
        }
    }
    DirectoryMessage message;
    if (!directory_message_read(bytes, size, &message) || !is_allowed(peer->role, message.kind)) {
        directory->stats.bad_messages++;
        directory_dismiss(directory, id, REASON_BAD_MESSAGE);
    } else if (message.kind == DIRECTORY_CLIENT_CARGO) {
        relay_from_client(directory, id, &message);
    } else if (message.kind == DIRECTORY_SERVER_CARGO) {
        relay_from_server(directory, id, &message);
    } else if (message.kind == DIRECTORY_GOODBYE) {
        directory_dismiss(directory, id, REASON_LEFT);
    } else if (rate_limit_take(&peer->questions, question_rate, directory->now_us)) {
        answer(directory, id, &message);
    } else {
        directory->stats.dropped_datagrams++;
    }
}

static void sweep(Directory *directory) {
    for (PeerId id = 0; id < DIRECTORY_PLACES; id++) {
        const Peer *peer = &directory->peers[id];
        if (peer->role != ROLE_NONE && directory->now_us >= peer->expires_us) {
            directory_dismiss(directory, id, REASON_TIMED_OUT);
        }
    }
}

int64_t directory_update(Directory *directory, int64_t now_us) {
    Wire *wire = directory->wire;
    directory->now_us = now_us;
    wire_set_time(wire, now_us);
    const uint64_t datagrams_before = directory->above.totals.datagrams_in;
    wire_start_reading(wire);
    uint8_t plain[SEAL_PLAIN_MAX_BYTES];
    PeerId from = 0;
    for (size_t size = 0; (size = wire_read(wire, plain, &from)) > 0;) {
        take(directory, from, plain, size);
    }
    wire_flush(wire); // relayed datagrams do not wait for handshakes
    if (now_us - directory->tended_us >= TEND_EVERY_US) {
        directory->tended_us = now_us;
        wire_tend(wire);
    }
    if (now_us - directory->swept_us >= SWEEP_EVERY_US) {
        directory->swept_us = now_us;
        sweep(directory);
    }
    wire_flush(wire);
    if (directory->above.totals.datagrams_in != datagrams_before) {
        directory->busy_us = now_us + BUSY_FOR_US;
    }
    return directory->tended_us + (now_us < directory->busy_us ? TEND_EVERY_US : REST_US);
}

Directory *directory_create(NetPath *path, const Identity *identity, DirectoryLimits limits,
                            Logger log) {
    static const WireHooks hooks = {ignore, check_address, note_failed, ignore};
    Directory *directory = memory_alloc(1, sizeof *directory);
    directory->limits = limits;
    directory->log = log;
    directory->wire =
        wire_listen((WireSetup){path, &directory->above, &hooks}, DIRECTORY_PLACES, identity);
    wire_keep_quiet(directory->wire, (int64_t)REGISTRATION_LASTS_S * US_PER_S);
    return directory;
}

void directory_destroy(Directory *directory) {
    for (PeerId id = 0; id < DIRECTORY_PLACES; id++) {
        if (directory->peers[id].role != ROLE_NONE) {
            free_place(directory, id, REASON_SHUTDOWN);
        }
    }
    wire_destroy(directory->wire);
    free(directory);
}

ServerKey directory_key(const Directory *directory) {
    return directory->above.server_key;
}

DirectoryStats directory_stats(const Directory *directory) {
    DirectoryStats stats = directory->stats;
    stats.traffic = directory->above.totals;
    for (PeerId id = 0; id < DIRECTORY_PLACES; id++) {
        stats.listed +=
            directory->peers[id].role == ROLE_SERVER && directory->registrations[id].is_listed;
    }
    return stats;
}
