// replication.h: after each step, gathers every client's events and sends the snapshots that are
// due.
#pragma once

#include "server/core/state.h"

void replication_step(Server *server);
// Which tick of its own second the client in this slot is at. Its snapshots fall on the even ones.
uint32_t replication_turn(const Server *server, PlayerSlot slot);
