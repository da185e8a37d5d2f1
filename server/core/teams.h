// teams.h: who plays on which side: by their own wish, by command, or to even things out.
#pragma once

#include "server/core/state.h"

// Whether only a command may change this seat's role.
bool teams_are_locked_for(const Server *server, const Seat *seat);
void teams_request_role(Server *server, Connection *connection, Role role);
// Otherwise a second client with the same key would be a way round the lock.
void teams_seat_guest(Server *server, PlayerSlot guest, PlayerSlot key_holder);
// Moves one player over if the teams differ by two or more.
void teams_balance(Server *server);
