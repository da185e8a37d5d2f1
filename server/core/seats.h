// seats.h: who holds each player slot, and whether they are in the world.
#pragma once

#include "server/core/state.h"

// NO_INDEX if every seat is taken.
PlayerSlot seats_find_free(const Server *server);
// A seat must be free. The name is made unique, and someone who left within a minute gets their
// standing back.
PlayerSlot seats_occupy(Server *server, const PlayerInfo *info, Connection *connection);
// Logs and counts a person's arrival.
void seats_announce(Server *server, PlayerSlot slot);
void seats_vacate(Server *server, PlayerSlot slot, Reason reason);

// Does nothing for a spectator, or for someone already there.
void seats_enter_world(Server *server, PlayerSlot slot);
// Hands what they have earned since the last time to the `scored` hook.
void seats_report_score(Server *server, PlayerSlot slot);

void seats_make_spectator(Server *server, PlayerSlot slot);
// With TEAM_NONE, the world chooses.
void seats_move_to_team(Server *server, PlayerSlot slot, Team team);
