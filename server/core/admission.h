// admission.h: whether a client that has answered its challenge may come in.
#pragma once

#include "server/core/state.h"

// With REASON_NONE it has a seat. Otherwise `detail`, of CHAT_BYTES, may say more.
Reason admission_decide(Server *server, Connection *connection, const Hello *hello, char *detail);
