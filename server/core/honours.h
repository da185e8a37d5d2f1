// honours.h: a round's awards, and the tally of rounds won, which go out with the ballot.
#pragma once

#include "server/core/state.h"

// Once, as the results begin.
void honours_confer(Server *server);
// Sends what the client lacks of the honours and the ballot.
void honours_send(Server *server, Connection *connection);
