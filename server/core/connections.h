// connections.h: a client from connecting, through the challenge, to leaving.
#pragma once

#include "server/core/state.h"

// Handles everything that has arrived.
void connections_receive(Server *server);
// Challenges or admits those who wait, and closes the kicked and the too slow.
void connections_update(Server *server);
// `detail` may be empty.
void connections_close(Server *server, Connection *connection, Reason reason, const char *detail);
void connections_say_farewell(Server *server, const Connection *connection, const char *detail);
