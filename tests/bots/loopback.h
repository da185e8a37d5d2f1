// loopback.h: plain UDP sockets on this machine, for tests that watch the wire from outside.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Bound to a free port. Receiving on it gives up after a minute.
int loopback_open(void);
uint16_t loopback_port(int handle);
void loopback_send(int handle, uint16_t port, const void *bytes, size_t size);
// Returns the size, or 0 if nothing came.
size_t loopback_receive(int handle, void *bytes, size_t capacity, uint16_t *from_port);
