// address.h: IPv4 and IPv6 addresses as one opaque type, ranges of them, and names for them.
#pragma once

#include "base/error.h"
#include "net/invite_code.h"
#include "platform/ip.h"

enum {
    ADDRESS_LOOPBACK = 0x7F000001,
    HOST_NAME_BYTES = 256,
    ADDRESS_TEXT_BYTES = IP_TEXT_BYTES + sizeof "[]:65535",
    ADDRESS_PACKED_BYTES = 18,
};

Address address_ipv4(uint32_t number, uint16_t port);
Address address_ipv6_loopback(void); // the port is 0
Address address_with_port(Address address, uint16_t port);
uint16_t address_port(Address address);
bool address_equal(Address a, Address b);
bool address_is_ipv4(Address address);
bool address_is_loopback(Address address);
bool address_is_link_local(Address address); // IPv6's fe80::/10
// 0.0.0.0 or ::, which a socket takes for every address.
bool address_is_any(Address address);
// The host and the port, for hashing and for sending.
void address_pack(Address address, uint8_t bytes[ADDRESS_PACKED_BYTES]);
Address address_unpack(const uint8_t bytes[ADDRESS_PACKED_BYTES]);

typedef enum {
    SCOPE_NONE, // it names no one machine, or none without an interface
    SCOPE_LOOPBACK,
    SCOPE_PRIVATE, // behind a home's or a provider's router
    SCOPE_PUBLIC
} AddressScope;

AddressScope address_scope(Address address);

typedef struct {
    char text[ADDRESS_TEXT_BYTES];
} AddressText;

AddressText address_text(Address address); // "192.0.2.1:7460" or "[2001:db8::1]:7460"
AddressText address_host_text(Address address);
// Numbers, with or without brackets, or "localhost". The port is 0. Never blocks.
bool address_parse_host(const char *text, Address *address);

// ADDR:PORT, for a TCP port. A port alone is on loopback, so that nothing is published by accident.
bool address_parse_listening(const char *text, Address *address);

// The one whose address friends are to be given; NULL if none will do.
const Network *networks_home(const Networks *networks);

// What limits, bans and votes count as one address: an IPv4 address, or the /64 that IPv6 gives
// each home. A link-local address stands alone, since every machine shares that /64.
typedef uint64_t AddressGroup;
AddressGroup address_group(Address address);

typedef struct {
    Address first;
    uint32_t prefix_bits; // of IPv6's 128
} AddressRange;

AddressRange address_range_of_group(Address address);
// A CIDR range, or an address, which stands for its group.
bool address_range_parse(const char *text, AddressRange *range);
AddressText address_range_text(AddressRange range); // which address_range_parse reads back
bool address_range_equal(AddressRange a, AddressRange b);
// An IPv6 range holds no IPv4 address, however wide it is.
bool address_range_holds(AddressRange range, Address address);

// HOST, HOST:PORT or [IPV6]:PORT as typed, before any lookup. In an invite that is the directory's.
typedef struct {
    char host[HOST_NAME_BYTES]; // without brackets
    uint16_t port;
    InviteCode invite; // zeroed unless it is an invite
} Endpoint;

typedef struct {
    char text[sizeof(InviteCodeText) + HOST_NAME_BYTES + sizeof "[]:65535"];
} EndpointText;

bool endpoint_parse(const char *text, uint16_t default_port, Endpoint *endpoint, Error *error);
// What a player may name a server by: an address, or an invite, which is CODE@DIRECTORY in any
// letter case and with any spaces.
bool endpoint_parse_server(const char *text, Endpoint *endpoint, Error *error);
// For a row of an options table, whose field is a char[sizeof(EndpointText)]. It may be empty.
bool endpoint_parse_directory_option(void *field, const char *text, Error *error);
bool endpoint_is_invite(const Endpoint *endpoint);
bool endpoint_equal(const Endpoint *a, const Endpoint *b);
Endpoint endpoint_of(Address address);
// As it would be typed: without the port if that is the default.
EndpointText endpoint_text(const Endpoint *endpoint);
EndpointText endpoint_full_text(const Endpoint *endpoint);
// Blocks while it looks up a name.
bool endpoint_resolve(const Endpoint *endpoint, AddressList *found, Error *error);
