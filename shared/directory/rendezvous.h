// rendezvous.h: finds a way to an invite's server, and then is the path to it.
//
// It asks the directory where the server is, and knocks at all those addresses at once. If none
// answers in two seconds, it asks to be relayed.
#pragma once

#include "directory/link.h"

// From the best to the worst.
typedef enum { WAY_LAN, WAY_IPV6, WAY_IPV4, WAY_RELAY, WAY_NONE } Way;

// "over your own network", "directly over IPv6" and so on; empty for WAY_NONE.
const char *way_phrase(Way way);

typedef struct {
    bool is_found;   // the directory knows the server
    Way way;         // WAY_NONE until one is found
    Address address; // these two: what to dial, once there is a way
    ServerKey key;
    Reason failure; // REASON_NONE unless it has failed, which a relayed one may do at any time
} RendezvousState;

typedef struct {
    AddressList directory;
    InviteCode code;
    Networks networks; // this machine's
    uint16_t port;     // of the socket
} RendezvousSetup;

// Takes over `udp`. It works inside its own `receive`, which gives nothing until there is a way.
NetPath *rendezvous_create(NetPath *udp, const RendezvousSetup *setup, int64_t now_us);
RendezvousState rendezvous_state(const NetPath *path);
