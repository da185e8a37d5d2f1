// enet_platform.h: our own sockets, clock and memory for ENet, in place of its unix.c. ENet then
// sees only what the wire has authenticated, and sees each connection as a made-up IPv4 address.
#pragma once

#include <enet/enet.h>

#include "base/error.h"
#include "net/block_pool.h"
#include "net/transport.h"

typedef struct {
    Transport *owner;
    // The size of the next datagram, or 0. `bytes` holds ENET_PROTOCOL_MAXIMUM_MTU.
    size_t (*receive)(Transport *owner, uint8_t *bytes, PeerId *from);
    void (*send)(Transport *owner, PeerId to, const uint8_t *bytes, size_t size);
    uint32_t now_ms;
    BlockPool pool;
} EnetPlatform;

// ENet's calls on this thread go to `platform` from now on. They carry no pointer of their own, so
// call this on every way into ENet.
void enet_platform_use(EnetPlatform *platform);
// Has ENet take its memory from each platform's pool. Call it before other threads use ENet.
void enet_platform_use_pools(void);
// NULL if the library ignores our functions, since it would then send in clear.
ENetHost *enet_platform_create_host(uint32_t peers, Error *error);

static inline ENetAddress enet_address_of_peer(PeerId peer) {
    return (ENetAddress){.host = peer + 1, .port = 1};
}

static inline PeerId enet_address_peer(ENetAddress address) {
    return address.host - 1;
}
