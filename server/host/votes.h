// votes.h: one vote at a time, on the map, the mode or a kick.
#pragma once

#include "server/host/host.h"

Votes *votes_create(void);
void votes_destroy(Votes *votes);

// Both are safe inside the server's hooks. The error is for the player.
bool votes_call(Host *host, const PlayerInfo *caller, const Motion *motion, Error *error);
bool votes_cast(Host *host, const PlayerInfo *voter, bool yes, Error *error);
// After each tick: counts, and carries out what has passed.
void votes_update(Host *host);
