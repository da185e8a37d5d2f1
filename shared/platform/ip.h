// ip.h: what only the system knows about IP addresses. net/address.h has everything else.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// IPv4 or IPv6, and a port. Only this layer and net/address.c look inside. Zeroed is "any".
typedef struct {
    uint8_t ip[16]; // IPv4 is kept as ::ffff:a.b.c.d
    uint32_t link;  // the interface of a link-local or multicast IPv6 address
    uint16_t port;
} Address;

enum { IPV4_AT = 12 }; // where an Address keeps IPv4
enum { IP_TEXT_BYTES = 64, MAX_ADDRESSES = 8, MAX_NETWORKS = 32 };

typedef struct {
    uint32_t count;
    Address items[MAX_ADDRESSES];
} AddressList;

Address ip_from_v4(uint32_t number);
bool ip_is_v4(Address address);

// Numbers only, as in "192.0.2.1" or "fe80::1%eth0". The port is 0.
bool ip_parse(const char *text, Address *address);
void ip_format(Address address, char text[IP_TEXT_BYTES]);
// Blocks. The ports are 0, and the list is empty if the name is unknown.
AddressList ip_look_up(const char *name);

// One address of this machine, loopback aside.
typedef struct {
    Address own;
    bool has_everyone;
    Address everyone; // IPv4's broadcast address, or IPv6's all-nodes group on that link
} Network;

typedef struct {
    uint32_t count;
    Network items[MAX_NETWORKS];
} Networks;

Networks ip_networks(void);
