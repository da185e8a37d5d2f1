// venue.h: a whole host, with its store in memory and a crowd already playing.
#pragma once

#include "server/host/host.h"
#include "tests/fuzz/crowd.h"

typedef struct {
    Crowd *crowd;
    Host *host;
} Venue;

// Each puppet comes from an address of its own. The bystander has id 1, and they follow in order.
Venue venue_open(const Hello hellos[PUPPETS], Logger log);
void venue_close(Venue venue);
