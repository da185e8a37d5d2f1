// replication.h: after each step, gathers every client's events and sends the snapshots that are
// due.
#pragma once

#include "server/core/state.h"

void replication_step(Server *server);
