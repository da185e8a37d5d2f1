// admission.h: whether a client that has answered its challenge may come in.
#pragma once

#include "server/core/state.h"

// With REASON_NONE it has a seat, or is CONNECTION_WAITING. Otherwise `detail`, of CHAT_BYTES, may
// say more.
Reason admission_decide(Server *server, Connection *connection, const Hello *hello, char *detail);
// The same, on each tick while it waits. It becomes a guest once the other client with its key is
// heard from, and takes that client's place if it stays silent, as after a crash.
Reason admission_resume(Server *server, Connection *connection, char *detail);
