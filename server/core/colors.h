// colors.h: who wears which colour. A player who has chosen one always gets it.
#pragma once

#include "server/core/state.h"

// For a seat that was just taken. Those who have not chosen make way where they can.
void colors_assign(Server *server, PlayerSlot slot);
