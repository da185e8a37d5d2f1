// orders.h: carries out what moderators ask for, and logs who did what.
#pragma once

#include "server/host/host.h"

// The error is for the moderator.
bool orders_obey(Host *host, const PlayerInfo *moderator, const Order *order, Error *error);
// Every tick, outside the server's hooks: starts the round that a moderator has asked for.
void orders_update(Host *host);
