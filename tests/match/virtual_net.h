// virtual_net.h: transports joined by bad links, on a clock that the test owns.
#pragma once

#include "net/bad_link.h"
#include "net/transport.h"

typedef struct VirtualNet VirtualNet;

VirtualNet *virtual_net_create(uint32_t peers, uint64_t seed);
// After every client's transport has been destroyed.
void virtual_net_destroy(VirtualNet *net);
// The network keeps its own time, so that a client's clock may run fast or slow.
void virtual_net_set_time(VirtualNet *net, int64_t now_us);

Transport *virtual_net_server(VirtualNet *net);
// Reliable messages arrive in order, at the link's longest delay. NULL if no peer is free.
Transport *virtual_net_connect(VirtualNet *net, LinkQuality quality, uint32_t host,
                               uint32_t max_bytes);
// While dark, nothing gets through either way, and reliable messages wait.
void virtual_net_set_dark(Transport *client, bool is_dark);
// Flips a bit in each of the next `count` snapshots.
void virtual_net_corrupt(Transport *client, int32_t count);
// The client goes on from this IPv4 or IPv6 address.
void virtual_net_move(Transport *client, const char *host);
