// moderation.h: takes orders only from moderators, and at a limited rate.
#pragma once

#include "server/core/state.h"

// Hands it to the `order` hook if the sender moderates, and is not too fast.
void moderation_hear(Server *server, Connection *sender, const Order *order);
