// session.h: the reliable half of a connection: the join, the arena, the roster, chat and votes.
#pragma once

#include "client/core/state.h"

// False if the server has no business sending it.
bool session_receive(Client *client, const uint8_t *bytes, size_t size);
// Forgets the arena, and all that was seen or predicted in it.
void session_end_epoch(Client *client);
