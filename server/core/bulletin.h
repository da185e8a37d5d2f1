// bulletin.h: the reliable news: the arena, the roster and the scoreboard, paced for each client.
#pragma once

#include "server/core/state.h"

// The slot's roster entry has changed.
void bulletin_note_change(Server *server, PlayerSlot slot);
// Call every tick.
void bulletin_send(Server *server);
