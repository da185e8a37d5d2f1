// stand_in.h: a Client with no server, which tells the HUD of a replay who is playing. Only its
// const functions and client_destroy may be called.
#pragma once

#include "client/core/client.h"

Client *stand_in_create(const char *server_name);

// Empties the roster and the scoreboard. `self` is the reader of the scoreboard, or NO_INDEX.
void stand_in_clear(Client *client, PlayerSlot self);
// Best first.
void stand_in_add(Client *client, const RosterEntry *entry, ScoreRow score);
