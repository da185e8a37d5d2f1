// udp_path.h: the path over UDP.
#pragma once

#include "net/address.h"
#include "net/path.h"

enum { UDP_PATH_MAX_SOCKETS = 2 };

// A server's. A zeroed host takes IPv4 and IPv6, and port 0 picks a free one. NULL, with the cause,
// if the address cannot be used.
NetPath *udp_path_listen(Address address, Error *error);
// A client's, which can reach any of these servers. `keeps_times` gives each datagram its age.
NetPath *udp_path_dial(const AddressList *servers, bool keeps_times, Error *error);

// The rest take only a path from the two above.
Address udp_path_address(const NetPath *path);
// For a loop that sleeps until a datagram arrives. Returns how many there are.
size_t udp_path_sockets(const NetPath *path, UdpSocket sockets[UDP_PATH_MAX_SOCKETS]);
// False if the system capped the receive buffer (net.core.rmem_max) below what one tick may bring.
bool udp_path_buffer_suffices(const NetPath *path, uint32_t peers);
