// socket_address.h: between an Address and the system's own forms.
#pragma once

#ifdef _WIN32
#include "platform/windows/win32.h"
#else
#include <arpa/inet.h>
#include <netdb.h>
#endif

#include "platform/ip.h"

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

// `from` is AF_INET or AF_INET6.
Address socket_address_read(const struct sockaddr *from);
// Returns the size. An IPv4 socket refuses the IPv6 address that it is then given.
socklen_t socket_address_write(Address address, bool for_v6_socket, SocketAddress *out);
