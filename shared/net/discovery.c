#include "net/discovery.h"

#include <stdlib.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/udp.h"
#include "protocol/auth.h"

enum { MAX_ANSWERS_PER_CALL = 256, ANSWER_DEADLINE_US = 2 * US_PER_S, TOKEN_SWEEP_BIT = 1 };

// A token is the time of asking, with the lowest bit telling a sweep. So an answer brings back all
// that is needed to time it. The secret offset keeps out answers to questions we never asked.
struct Discovery {
    UdpSocket socket;
    uint32_t token_offset;
    FoundServers found;
};

Discovery *discovery_create(Error *error) {
    UdpSocket socket;
    if (udp_open(&(UdpSetup){.broadcasts = true}, &socket, error) != UDP_OPENED) {
        error_prefix(error, "cannot open a socket to look for servers: ");
        return NULL;
    }
    Discovery *discovery = memory_alloc(1, sizeof *discovery);
    discovery->socket = socket;
    auth_random(&discovery->token_offset, sizeof discovery->token_offset);
    return discovery;
}

void discovery_destroy(Discovery *discovery) {
    if (discovery != NULL) {
        udp_close(discovery->socket);
        free(discovery);
    }
}

// A network that is down refuses the datagram, which is the same as nobody answering.
static void ask(const Discovery *discovery, Address server, int64_t now_us, bool sweep) {
    const uint32_t stamp = ((uint32_t)now_us & ~(uint32_t)TOKEN_SWEEP_BIT) | sweep;
    const Probe probe = {.kind = PROBE_ASK_INFO,
                         .version = PROTOCOL_VERSION,
                         .token = stamp + discovery->token_offset};
    Datagram datagram = {.route = {.remote = server}};
    datagram.size = (uint32_t)probe_write(&probe, datagram.bytes);
    udp_send(discovery->socket, &datagram, 1);
}

void discovery_sweep(Discovery *discovery, Address host, int64_t now_us) {
    for (uint32_t i = 0; i < DISCOVERY_PORTS; i++) {
        ask(discovery, address_with_port(host, (uint16_t)(DEFAULT_PORT + i)), now_us, true);
    }
}

// Each network by its own address: 255.255.255.255 reaches only the one with the default route.
void discovery_sweep_networks(Discovery *discovery, int64_t now_us) {
    const Networks networks = ip_networks();
    for (uint32_t i = 0; i < networks.count; i++) {
        bool is_new = networks.items[i].has_everyone;
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            is_new &= !address_equal(networks.items[earlier].everyone, networks.items[i].everyone);
        }
        if (is_new) {
            discovery_sweep(discovery, networks.items[i].everyone, now_us);
        }
    }
}

void discovery_ask(Discovery *discovery, Address server, int64_t now_us) {
    ask(discovery, server, now_us, false);
}

void discovery_wait(const Discovery *discovery, int32_t timeout_ms) {
    udp_wait(discovery->socket, timeout_ms);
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
        server->instance = probe->cookie;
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
    Datagram answer;
    for (uint32_t i = 0; i < MAX_ANSWERS_PER_CALL && udp_receive(discovery->socket, &answer, 1);
         i++) {
        Probe probe;
        if (probe_read(answer.bytes, answer.size, &probe)) {
            take_answer(discovery, answer.route.remote, &probe, now_us);
        }
    }
    forget_silent(&discovery->found, now_us);
}

const FoundServers *discovery_servers(const Discovery *discovery) {
    return &discovery->found;
}

// Lower is better: the shorter and the more lasting to write down.
static int32_t rank_of(Address address) {
    return (address_is_loopback(address) ? 0 : 4) + (address_is_ipv4(address) ? 0 : 2) +
           address_is_link_local(address);
}

bool discovery_is_best_address(const Discovery *discovery, const FoundServer *server) {
    const FoundServers *found = &discovery->found;
    for (const FoundServer *other = found->servers; other < found->servers + found->count;
         other++) {
        const int32_t lead = rank_of(server->address) - rank_of(other->address);
        if (other->nearby && other->instance == server->instance && server->instance != 0 &&
            (lead > 0 || (lead == 0 && other < server))) {
            return false;
        }
    }
    return true;
}
