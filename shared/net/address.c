#include "net/address.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <enet/enet.h>

AddressText address_host_text(uint32_t host) {
    AddressText out;
    snprintf(out.text, sizeof out.text, "%u.%u.%u.%u", host >> 24, host >> 16 & 255,
             host >> 8 & 255, host & 255);
    return out;
}

AddressText address_text(Address address) {
    AddressText out;
    snprintf(out.text, sizeof out.text, "%s:%u", address_host_text(address.host).text,
             address.port);
    return out;
}

bool address_parse_host(const char *text, uint32_t *host) {
    ENetAddress parsed;
    if (enet_address_set_host_ip(&parsed, strcmp(text, "localhost") == 0 ? "127.0.0.1" : text) !=
        0) {
        return false;
    }
    *host = ENET_NET_TO_HOST_32(parsed.host);
    return true;
}

bool endpoint_parse(const char *text, uint16_t default_port, Endpoint *endpoint, Error *error) {
    static const char blanks[] = " \t\r\n";
    text += strspn(text, blanks);
    const char *colon = strchr(text, ':');
    if (colon != strrchr(text, ':') || text[0] == '[') {
        return error_set(error, "'%.80s' is not HOST[:PORT]; Sortie speaks IPv4 only", text);
    }
    const size_t length =
        strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_");
    const char *rest = text + length;
    long port = default_port;
    if (*rest == ':') {
        char *end = NULL;
        port = strtol(rest + 1, &end, 10);
        if (end == rest + 1 || port < 1 || port > UINT16_MAX) {
            return error_set(error, "the port in '%.80s' must be a number from 1 to 65535", text);
        }
        rest = end;
    }
    if (length == 0 || length >= sizeof endpoint->host || rest[strspn(rest, blanks)] != '\0') {
        return error_set(error, "'%.80s' is not an address of the form HOST[:PORT]", text);
    }
    *endpoint = (Endpoint){.port = (uint16_t)port};
    memcpy(endpoint->host, text, length);
    return true;
}

bool endpoint_resolve(const Endpoint *endpoint, Address *address, Error *error) {
    address->port = endpoint->port;
    if (address_parse_host(endpoint->host, &address->host)) {
        return true;
    }
    if (endpoint->host[strspn(endpoint->host, "0123456789.")] == '\0') {
        return error_set(error, "'%s' is not an IPv4 address", endpoint->host);
    }
    ENetAddress found;
    if (enet_address_set_host(&found, endpoint->host) != 0) {
        return error_set(error, "no IPv4 address was found for '%s'", endpoint->host);
    }
    address->host = ENET_NET_TO_HOST_32(found.host);
    return true;
}
