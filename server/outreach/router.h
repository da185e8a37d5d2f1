// router.h: asks the home router to forward the server's ports, by UPnP. Its calls wait for
// seconds.
#pragma once

#include "net/address.h"
#include "platform/log.h"

// So that the mappings of a server that was killed go away.
enum { ROUTER_LEASE_S = 1800 };

typedef struct Router Router;

// `game` is the UDP socket's address. `web_port` is TCP, and 0 for none.
Router *router_create(Address game, uint16_t web_port, Logger log);
// Makes or renews the mappings, and gives the game's public address. The error is in plain words.
bool router_forward(Router *router, Address *forwarded, Error *error);
// Removes them.
void router_destroy(Router *router);
