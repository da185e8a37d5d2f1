// tcp.h: a listening TCP socket, for a library that serves HTTP.
#pragma once

#include "base/error.h"
#include "platform/ip.h"

// Fills in the port if it was 0. Returns the handle, or -1 with the system's own words.
intptr_t tcp_listen(Address *address, Error *error);
void tcp_close(intptr_t handle);
