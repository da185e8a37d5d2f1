// reliable_updates.h: sends the arena, roster, scoreboard and vote, paced for each client.
#pragma once

#include "server/core/state.h"

// The slot's roster entry has changed.
void reliable_updates_note_roster_change(Server *server, PlayerSlot slot);
// Call every tick.
void reliable_updates_send(Server *server);
