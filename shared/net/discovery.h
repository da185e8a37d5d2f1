// discovery.h: finds servers by asking for their info, and keeps a list of those that answer.
#pragma once

#include "net/address.h"
#include "net/probe.h"

enum {
    DISCOVERY_PORTS = 8, // from DEFAULT_PORT up
    DISCOVERY_MAX_SERVERS = 64,
    DISCOVERY_FORGET_MS = 4000,
};

typedef struct {
    Address address;
    uint32_t instance; // the same on each of a server's addresses; 0 if it did not say
    ServerInfo info;   // empty unless `same_version`
    bool same_version; // it speaks our protocol
    bool nearby;       // a sweep found it
    float ping_ms;
    int64_t heard_us;
} FoundServer;

// In the order that they first answered, so that rows do not move under the pointer.
typedef struct {
    uint32_t count;
    FoundServer servers[DISCOVERY_MAX_SERVERS];
} FoundServers;

typedef struct Discovery Discovery;

Discovery *discovery_create(Error *error);
// Safe on NULL.
void discovery_destroy(Discovery *discovery);

// Asks every discovery port of `host`, which may be a broadcast or multicast address.
void discovery_sweep(Discovery *discovery, Address host, int64_t now_us);
// Sweeps every network that this machine is on, over IPv4 and IPv6.
void discovery_sweep_networks(Discovery *discovery, int64_t now_us);
// Asks one server, on any port.
void discovery_ask(Discovery *discovery, Address server, int64_t now_us);

// Sleeps until an answer arrives, or this long.
void discovery_wait(const Discovery *discovery, int32_t timeout_ms);
// Takes the answers that have arrived, and forgets servers that have fallen silent.
void discovery_receive(Discovery *discovery, int64_t now_us);
const FoundServers *discovery_servers(const Discovery *discovery);
// A server may answer a sweep on several addresses. Whether this is the one to list it by.
bool discovery_is_best_address(const Discovery *discovery, const FoundServer *server);
