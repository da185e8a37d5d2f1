// tcp.h: TCP sockets that never block, for the libraries that serve HTTP.
#pragma once

#include "base/error.h"
#include "platform/ip.h"

// Fills in the port if it was 0. Returns the handle, or -1 with the system's own words.
intptr_t tcp_listen(Address *address, Error *error);
void tcp_close(intptr_t handle);
// Ends a connection, but leaves its handle for the library to close.
void tcp_hang_up(intptr_t handle);

typedef enum { TCP_ARRIVED, TCP_NONE_WAITING, TCP_NO_RESOURCES } TcpArrival;

TcpArrival tcp_accept(intptr_t listener, intptr_t *handle, Address *peer);
// Each write leaves at once, and the socket is writable only when nothing waits to be sent.
void tcp_keep_no_backlog(intptr_t handle);
