#include "net/discovery.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <enet/enet.h>

#include "base/clock.h"
#include "base/memory.h"
#include "net/auth.h"

enum { MAX_ANSWERS_PER_CALL = 256, ANSWER_DEADLINE_US = 2 * US_PER_S, TOKEN_SWEEP_BIT = 1 };

// A token is the time of asking, with the lowest bit telling a sweep. So an answer brings back all
// that is needed to time it. The secret offset keeps out answers to questions we never asked.
struct Discovery {
    ENetSocket socket;
    uint32_t token_offset;
    FoundServers found;
};

Discovery *discovery_create(Error *error) {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL) {
        error_set(error, "cannot open a socket to look for servers: %s", strerror(errno));
        return NULL;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_BROADCAST, 1);
    Discovery *discovery = memory_alloc(1, sizeof *discovery);
    discovery->socket = socket;
    auth_random(&discovery->token_offset, sizeof discovery->token_offset);
    return discovery;
}

void discovery_destroy(Discovery *discovery) {
    if (discovery != NULL) {
        enet_socket_destroy(discovery->socket);
        free(discovery);
    }
}

// A network that is down refuses the datagram, which is the same as nobody answering.
static void ask(const Discovery *discovery, Address server, int64_t now_us, bool sweep) {
    const uint32_t stamp = ((uint32_t)now_us & ~(uint32_t)TOKEN_SWEEP_BIT) | sweep;
    const Probe probe = {.kind = PROBE_ASK_INFO,
                         .version = PROTOCOL_VERSION,
                         .token = stamp + discovery->token_offset};
    uint8_t bytes[PROBE_MAX_BYTES];
    const ENetBuffer buffer = {.data = bytes, .dataLength = probe_write(&probe, bytes)};
    const ENetAddress to = {.host = ENET_HOST_TO_NET_32(server.host), .port = server.port};
    enet_socket_send(discovery->socket, &to, &buffer, 1);
}

void discovery_sweep(Discovery *discovery, uint32_t host, int64_t now_us) {
    for (uint32_t i = 0; i < DISCOVERY_PORTS; i++) {
        ask(discovery, (Address){host, (uint16_t)(DEFAULT_PORT + i)}, now_us, true);
    }
}

void discovery_ask(Discovery *discovery, Address server, int64_t now_us) {
    ask(discovery, server, now_us, false);
}

void discovery_wait(const Discovery *discovery, uint32_t timeout_ms) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    enet_socket_wait(discovery->socket, &condition, timeout_ms);
}

// NULL if the list is full.
static FoundServer *find_or_add(FoundServers *found, Address address) {
    for (uint32_t i = 0; i < found->count; i++) {
        if (address_equal(found->servers[i].address, address)) {
            return &found->servers[i];
        }
    }
    if (found->count == DISCOVERY_MAX_SERVERS) {
        return NULL;
    }
    found->servers[found->count] = (FoundServer){.address = address};
    return &found->servers[found->count++];
}

static void take_answer(Discovery *discovery, Address from, const Probe *probe, int64_t now_us) {
    const uint32_t stamp = probe->token - discovery->token_offset;
    const uint32_t round_trip_us = (uint32_t)now_us - (stamp & ~(uint32_t)TOKEN_SWEEP_BIT);
    if (probe->kind != PROBE_INFO || round_trip_us > ANSWER_DEADLINE_US) {
        return;
    }
    FoundServer *server = find_or_add(&discovery->found, from);
    if (server != NULL) {
        server->same_version = probe->version == PROTOCOL_VERSION;
        server->info = server->same_version ? probe->info : (ServerInfo){0};
        server->nearby |= (stamp & TOKEN_SWEEP_BIT) != 0;
        server->ping_ms = (float)round_trip_us / US_PER_MS;
        server->heard_us = now_us;
    }
}

static void forget_silent(FoundServers *found, int64_t now_us) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        if (now_us - found->servers[i].heard_us < DISCOVERY_FORGET_MS * US_PER_MS) {
            found->servers[kept++] = found->servers[i];
        }
    }
    found->count = kept;
}

void discovery_receive(Discovery *discovery, int64_t now_us) {
    for (uint32_t i = 0; i < MAX_ANSWERS_PER_CALL; i++) {
        uint8_t bytes[PROBE_MAX_BYTES];
        ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
        ENetAddress from;
        const int size = enet_socket_receive(discovery->socket, &from, &buffer, 1);
        if (size == 0) {
            break;
        }
        Probe probe;
        if (size > 0 && probe_read(bytes, (size_t)size, &probe)) {
            const Address address = {ENET_NET_TO_HOST_32(from.host), from.port};
            take_answer(discovery, address, &probe, now_us);
        }
    }
    forget_silent(&discovery->found, now_us);
}

const FoundServers *discovery_servers(const Discovery *discovery) {
    return &discovery->found;
}
