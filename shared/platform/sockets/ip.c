// The part of ip.h that is the same wherever there are Berkeley sockets.
#include "platform/ip.h"

#include <string.h>

#include "platform/sockets/socket_address.h"

Address socket_address_read(const struct sockaddr *from) {
    const SocketAddress *system = (const void *)from;
    if (from->sa_family == AF_INET) {
        Address address = ip_from_v4(ntohl(system->v4.sin_addr.s_addr));
        address.port = ntohs(system->v4.sin_port);
        return address;
    }
    Address address = {.link = system->v6.sin6_scope_id, .port = ntohs(system->v6.sin6_port)};
    memcpy(address.ip, &system->v6.sin6_addr, sizeof address.ip);
    return address;
}

socklen_t socket_address_write(Address address, bool for_v6_socket, SocketAddress *out) {
    if (!for_v6_socket && ip_is_v4(address)) {
        out->v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(address.port)};
        memcpy(&out->v4.sin_addr, &address.ip[IPV4_AT], sizeof out->v4.sin_addr);
        return sizeof out->v4;
    }
    out->v6 = (struct sockaddr_in6){
        .sin6_family = AF_INET6, .sin6_port = htons(address.port), .sin6_scope_id = address.link};
    memcpy(&out->v6.sin6_addr, address.ip, sizeof address.ip);
    return sizeof out->v6;
}

static AddressList ask_resolver(const char *text, int family, int flags) {
    const struct addrinfo wanted = {
        .ai_family = family, .ai_socktype = SOCK_DGRAM, .ai_flags = flags};
    struct addrinfo *found = NULL;
    AddressList list = {0};
    if (getaddrinfo(text, NULL, &wanted, &found) != 0) {
        return list;
    }
    // A long list of one family must not crowd out the other.
    uint32_t counts[2] = {0};
    for (const struct addrinfo *at = found; at != NULL; at = at->ai_next) {
        if (counts[at->ai_family == AF_INET6]++ < MAX_ADDRESSES / 2) {
            list.items[list.count++] = socket_address_read(at->ai_addr);
        }
    }
    freeaddrinfo(found);
    return list;
}

bool ip_parse(const char *text, Address *address) {
    // getaddrinfo would also take "1.2.3" and "010.0.0.1", which nobody means as it reads them.
    struct in_addr v4;
    if (inet_pton(AF_INET, text, &v4) == 1) {
        *address = ip_from_v4(ntohl(v4.s_addr));
        return true;
    }
    const AddressList v6 =
        strchr(text, ':') ? ask_resolver(text, AF_INET6, AI_NUMERICHOST) : (AddressList){0};
    *address = v6.items[0];
    return v6.count > 0;
}

void ip_format(Address address, char text[IP_TEXT_BYTES]) {
    SocketAddress system;
    const socklen_t size = socket_address_write(address, false, &system);
    text[0] = '\0';
    getnameinfo(&system.any, size, text, IP_TEXT_BYTES, NULL, 0, NI_NUMERICHOST);
}

AddressList ip_look_up(const char *name) {
    return ask_resolver(name, AF_UNSPEC, 0);
}
