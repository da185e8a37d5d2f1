// address.h: IPv4 addresses, which are all that ENet 1.3 knows.
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { ADDRESS_LOOPBACK = 0x7F000001, HOST_NAME_BYTES = 256 };

// Both in the machine's own byte order.
typedef struct {
    uint32_t host;
    uint16_t port;
} Address;

typedef struct {
    char text[24];
} AddressText;

AddressText address_text(Address address); // "1.2.3.4:7460"
AddressText address_host_text(uint32_t host);

static inline bool address_is_loopback(uint32_t host) {
    return host >> 24 == ADDRESS_LOOPBACK >> 24;
}

static inline bool address_equal(Address a, Address b) {
    return a.host == b.host && a.port == b.port;
}

// Dotted numbers or "localhost". Never blocks.
bool address_parse_host(const char *text, uint32_t *host);

// HOST[:PORT] as typed, before any lookup.
typedef struct {
    char host[HOST_NAME_BYTES];
    uint16_t port;
} Endpoint;

bool endpoint_parse(const char *text, uint16_t default_port, Endpoint *endpoint, Error *error);
// Blocks while it looks up a name.
bool endpoint_resolve(const Endpoint *endpoint, Address *address, Error *error);
