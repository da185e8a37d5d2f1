// moderation.h: the door through which moderators' orders come.
#pragma once

#include "server/core/state.h"

// Hands it to the `order` hook if the sender moderates, and is not too fast.
void moderation_hear(Server *server, Connection *sender, const Order *order);
