#include "net/address.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "protocol/protocol.h"

enum { IP_BITS = 128, IPV4_BITS = 32, HOME_PREFIX_BITS = 64 };

Address address_ipv4(uint32_t number, uint16_t port) {
    return address_with_port(ip_from_v4(number), port);
}

Address address_ipv6_loopback(void) {
    return (Address){.ip = {[15] = 1}};
}

Address address_with_port(Address address, uint16_t port) {
    address.port = port;
    return address;
}

uint16_t address_port(Address address) {
    return address.port;
}

static bool same_ip(Address a, Address b) {
    return memcmp(a.ip, b.ip, sizeof a.ip) == 0;
}

bool address_equal(Address a, Address b) {
    return same_ip(a, b) && a.link == b.link && a.port == b.port;
}

bool address_is_ipv4(Address address) {
    return ip_is_v4(address);
}

bool address_is_loopback(Address address) {
    return ip_is_v4(address) ? address.ip[IPV4_AT] == ADDRESS_LOOPBACK >> 24
                             : same_ip(address, address_ipv6_loopback());
}

bool address_is_link_local(Address address) {
    return address.ip[0] == 0xFE && (address.ip[1] & 0xC0) == 0x80;
}

bool address_is_any(Address address) {
    return same_ip(address, ip_is_v4(address) ? ip_from_v4(0) : (Address){0});
}

void address_pack(Address address, uint8_t bytes[ADDRESS_PACKED_BYTES]) {
    memcpy(bytes, address.ip, sizeof address.ip);
    bytes[sizeof address.ip] = (uint8_t)address.port;
    bytes[sizeof address.ip + 1] = (uint8_t)(address.port >> 8);
}

Address address_unpack(const uint8_t bytes[ADDRESS_PACKED_BYTES]) {
    Address address = {0};
    memcpy(address.ip, bytes, sizeof address.ip);
    address.port = (uint16_t)(bytes[sizeof address.ip] | bytes[sizeof address.ip + 1] << 8);
    return address;
}

AddressScope address_scope(Address address) {
    if (address_is_loopback(address)) {
        return SCOPE_LOOPBACK;
    }
    if (!ip_is_v4(address)) {
        const AddressScope unless_public =
            (address.ip[0] & 0xFE) == 0xFC ? SCOPE_PRIVATE : SCOPE_NONE;
        return (address.ip[0] & 0xE0) == 0x20 ? SCOPE_PUBLIC : unless_public;
    }
    const uint8_t first = address.ip[IPV4_AT];
    const uint8_t second = address.ip[IPV4_AT + 1];
    if (first == 0 || first >= 224 || (first == 169 && second == 254)) {
        return SCOPE_NONE;
    }
    const bool is_private = first == 10 || (first == 172 && (second & 0xF0) == 16) ||
                            (first == 192 && second == 168) ||
                            (first == 100 && (second & 0xC0) == 64);
    return is_private ? SCOPE_PRIVATE : SCOPE_PUBLIC;
}

AddressText address_host_text(Address address) {
    AddressText out;
    ip_format(address, out.text);
    return out;
}

AddressText address_text(Address address) {
    char host[IP_TEXT_BYTES];
    ip_format(address, host);
    AddressText out;
    snprintf(out.text, sizeof out.text, ip_is_v4(address) ? "%s:%u" : "[%s]:%u", host,
             address.port);
    return out;
}

bool address_parse_host(const char *text, Address *address) {
    const size_t length = strlen(text);
    if (length > 2 && length < IP_TEXT_BYTES && text[0] == '[' && text[length - 1] == ']') {
        char inner[IP_TEXT_BYTES];
        snprintf(inner, sizeof inner, "%.*s", (int)length - 2, text + 1);
        return strchr(inner, ':') != NULL && ip_parse(inner, address);
    }
    return ip_parse(strcmp(text, "localhost") == 0 ? "127.0.0.1" : text, address);
}

bool address_parse_listening(const char *text, Address *address) {
    const char *colon = strrchr(text, ':');
    char host[ADDRESS_TEXT_BYTES] = "localhost";
    if (colon != NULL && colon > text) {
        snprintf(host, sizeof host, "%.*s", (int)(colon - text), text);
    }
    const char *digits = colon != NULL ? colon + 1 : text;
    const size_t digit_count = strspn(digits, "0123456789");
    const unsigned long port = strtoul(digits, NULL, 10);
    *address = (Address){0};
    const bool is_valid = strlen(text) < ADDRESS_TEXT_BYTES &&
                          (host[0] == '[' || strchr(host, ':') == NULL) &&
                          address_parse_host(host, address) && digit_count > 0 &&
                          digits[digit_count] == '\0' && port <= UINT16_MAX;
    address->port = is_valid ? (uint16_t)port : 0;
    return is_valid;
}

static bool stands_alone(Address address) {
    return ip_is_v4(address) || address_is_link_local(address) || address_is_loopback(address);
}

AddressGroup address_group(Address address) {
    const uint8_t *half = &address.ip[stands_alone(address) ? sizeof(AddressGroup) : 0];
    AddressGroup group = 0;
    for (size_t i = 0; i < sizeof group; i++) {
        group = group << 8 | half[i];
    }
    return group;
}

static AddressRange range_around(Address address, uint32_t prefix_bits) {
    AddressRange range = {.prefix_bits = prefix_bits};
    memcpy(range.first.ip, address.ip, prefix_bits / 8);
    if (prefix_bits < IP_BITS) {
        range.first.ip[prefix_bits / 8] =
            (uint8_t)(address.ip[prefix_bits / 8] & 0xFF00U >> prefix_bits % 8);
    }
    return range;
}

AddressRange address_range_of_group(Address address) {
    return range_around(address, stands_alone(address) ? IP_BITS : HOME_PREFIX_BITS);
}

// IPv4 is the shortest to type, and Ethernet and Wi-Fi come before tunnels, which cannot broadcast.
static int32_t merit_of(const Network *network) {
    return 4 * address_is_ipv4(network->own) + 2 * !address_is_link_local(network->own) +
           network->has_everyone;
}

const Network *networks_home(const Networks *networks) {
    const Network *best = NULL;
    for (const Network *at = networks->items; at < networks->items + networks->count; at++) {
        best = best == NULL || merit_of(at) > merit_of(best) ? at : best;
    }
    // A link-local address names an interface of this machine, so a friend cannot type it.
    return best != NULL && !address_is_link_local(best->own) ? best : NULL;
}

bool address_range_parse(const char *text, AddressRange *range) {
    const size_t length = strcspn(text, "/");
    char host[IP_TEXT_BYTES];
    snprintf(host, sizeof host, "%.*s", (int)length, text);
    Address address;
    if (length >= sizeof host || !address_parse_host(host, &address)) {
        return false;
    }
    if (text[length] == '\0') {
        *range = address_range_of_group(address);
        return true;
    }
    const char *digits = text + length + 1;
    const size_t digit_count = strspn(digits, "0123456789");
    const unsigned long written_bits = strtoul(digits, NULL, 10);
    const uint32_t most_bits = strchr(host, ':') != NULL ? IP_BITS : IPV4_BITS;
    if (digit_count == 0 || digits[digit_count] != '\0' || written_bits > most_bits) {
        return false;
    }
    *range = range_around(address, IP_BITS - most_bits + (uint32_t)written_bits);
    return true;
}

AddressText address_range_text(AddressRange range) {
    AddressText out = address_host_text(range.first);
    if (range.prefix_bits < IP_BITS || !stands_alone(range.first)) {
        const size_t length = strlen(out.text);
        snprintf(out.text + length, sizeof out.text - length, "/%u",
                 range.prefix_bits - (ip_is_v4(range.first) ? IP_BITS - IPV4_BITS : 0));
    }
    return out;
}

bool address_range_equal(AddressRange a, AddressRange b) {
    return a.prefix_bits == b.prefix_bits && same_ip(a.first, b.first);
}

bool address_range_holds(AddressRange range, Address address) {
    return ip_is_v4(address) == ip_is_v4(range.first) &&
           address_range_equal(range, range_around(address, range.prefix_bits));
}

// Returns what follows the host, or NULL.
static const char *take_host(const char *text, Endpoint *endpoint) {
    static const char name_characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";
    const bool has_brackets = text[0] == '[';
    const bool is_ipv6 = has_brackets || strchr(text, ':') != strrchr(text, ':');
    text += has_brackets;
    const size_t length = is_ipv6 ? strcspn(text, "] \t\r\n") : strspn(text, name_characters);
    if (length == 0 || length >= sizeof endpoint->host || has_brackets != (text[length] == ']')) {
        return NULL;
    }
    memcpy(endpoint->host, text, length);
    Address address;
    const bool is_sound =
        !is_ipv6 || (strchr(endpoint->host, ':') && ip_parse(endpoint->host, &address));
    return is_sound ? text + length + has_brackets : NULL;
}

bool endpoint_parse(const char *text, uint16_t default_port, Endpoint *endpoint, Error *error) {
    static const char blanks[] = " \t\r\n";
    text += strspn(text, blanks);
    Endpoint parsed = {.port = default_port};
    const char *rest = take_host(text, &parsed);
    if (rest != NULL && *rest == ':') {
        char *end = NULL;
        const long port = strtol(rest + 1, &end, 10);
        if (end == rest + 1 || port < 1 || port > UINT16_MAX) {
            return error_set(error, "the port in '%.80s' must be a number from 1 to 65535", text);
        }
        parsed.port = (uint16_t)port;
        rest = end;
    }
    if (rest == NULL || rest[strspn(rest, blanks)] != '\0') {
        return error_set(error, "'%.80s' is not an address of the form HOST[:PORT] or [IPV6]:PORT",
                         text);
    }
    *endpoint = parsed;
    return true;
}

// Chat programs and mail wrap lines, and put in spaces of their own kinds.
static size_t blank_bytes_at(const char *text) {
    static const char *const blanks[] = {" ", "\t", "\r", "\n", "\u00A0", "\u200B", "\u202F"};
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        if (strncmp(text, blanks[i], strlen(blanks[i])) == 0) {
            return strlen(blanks[i]);
        }
    }
    return 0;
}

bool endpoint_parse_server(const char *text, Endpoint *endpoint, Error *error) {
    char bare[sizeof(EndpointText)] = "";
    size_t length = 0;
    const char *rest = text;
    while (*rest != '\0' && length + 1 < sizeof bare) {
        const size_t blank_bytes = blank_bytes_at(rest);
        if (blank_bytes == 0) {
            bare[length++] = (char)(*rest >= 'A' && *rest <= 'Z' ? *rest - 'A' + 'a' : *rest);
        }
        rest += blank_bytes > 0 ? blank_bytes : 1;
    }
    if (strstr(bare, "://") != NULL) {
        return error_set(error, "that is a link, not a server's address; open it in a browser");
    }
    char *at = strchr(bare, '@');
    InviteCode code;
    // Only as it is shown, since any other spelling could well be a host's name.
    if (invite_code_parse(bare, &code) && text_matches(bare, invite_code_text(&code).text)) {
        return error_set(error, "'%s' lacks the end of an invite: an @, and its directory", bare);
    }
    if (at == NULL) {
        return endpoint_parse(text, DEFAULT_PORT, endpoint, error);
    }
    *at = '\0';
    if (*rest != '\0' || !invite_code_parse(bare, &code)) {
        return error_set(error,
                         "'%.80s' is not an invite, which has %d letters and digits before its @",
                         text, INVITE_CODE_CHARACTERS);
    }
    if (!endpoint_parse(at + 1, DEFAULT_DIRECTORY_PORT, endpoint, error)) {
        return error_prefix(error, "the invite names no directory after its @: ");
    }
    endpoint->invite = code;
    return true;
}

bool endpoint_parse_directory_option(void *field, const char *text, Error *error) {
    Endpoint directory;
    if (text[0] != '\0' && !endpoint_parse(text, DEFAULT_DIRECTORY_PORT, &directory, error)) {
        return error_prefix(error, "directory: ");
    }
    text_copy(field, sizeof(EndpointText), text + strspn(text, " \t\r\n"));
    return true;
}

bool endpoint_is_invite(const Endpoint *endpoint) {
    return !invite_code_equal(&endpoint->invite, &(InviteCode){0});
}

bool endpoint_equal(const Endpoint *a, const Endpoint *b) {
    return a->port == b->port && invite_code_equal(&a->invite, &b->invite) &&
           text_matches(a->host, b->host);
}

Endpoint endpoint_of(Address address) {
    Endpoint endpoint = {.port = address.port};
    ip_format(address, endpoint.host);
    return endpoint;
}

EndpointText endpoint_full_text(const Endpoint *endpoint) {
    EndpointText out;
    const bool is_invite = endpoint_is_invite(endpoint);
    snprintf(out.text, sizeof out.text, strchr(endpoint->host, ':') ? "%s%s[%s]:%u" : "%s%s%s:%u",
             is_invite ? invite_code_text(&endpoint->invite).text : "", is_invite ? "@" : "",
             endpoint->host, endpoint->port);
    return out;
}

EndpointText endpoint_text(const Endpoint *endpoint) {
    EndpointText out = endpoint_full_text(endpoint);
    if (endpoint->port == (endpoint_is_invite(endpoint) ? DEFAULT_DIRECTORY_PORT : DEFAULT_PORT)) {
        *strrchr(out.text, ':') = '\0';
    }
    return out;
}

bool endpoint_resolve(const Endpoint *endpoint, AddressList *found, Error *error) {
    found->count = 1;
    if (!address_parse_host(endpoint->host, &found->items[0])) {
        if (endpoint->host[strspn(endpoint->host, "0123456789.")] == '\0') {
            return error_set(error, "'%s' is not an IPv4 address", endpoint->host);
        }
        *found = ip_look_up(endpoint->host);
    }
    for (uint32_t i = 0; i < found->count; i++) {
        found->items[i].port = endpoint->port;
    }
    return found->count > 0 || error_set(error, "no address was found for '%s'", endpoint->host);
}
