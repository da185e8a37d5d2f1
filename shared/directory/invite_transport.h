// invite_transport.h: a client's transport to an invite's server: a rendezvous, and then the real
// transport over the way that it found.
#pragma once

#include "directory/rendezvous.h"
#include "net/enet_transport.h"

// As enet_transport_dial, but `setup->servers` are the directory's addresses.
Transport *invite_transport_dial(const DialSetup *setup, const InviteCode *code, int64_t now_us,
                                 Error *error);
// Takes over a path from rendezvous_create. `required` may be zeroed.
Transport *invite_transport_over(NetPath *rendezvous, const Fingerprint *required);

// These take only a transport from the above.
Way invite_transport_way(const Transport *transport);
NetPath *invite_transport_path(const Transport *transport);
