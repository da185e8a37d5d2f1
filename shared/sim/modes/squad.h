// squad.h: which of co-op's players are really playing. Waves are sized for those, and come to
// them, so that a friend who has stepped away does not sink the rest.
#pragma once

#include "sim/world/state.h"

// Call once a tick.
void squad_watch(World *world);
bool squad_includes(const World *world, PlayerSlot slot);
// At least 1.
int32_t squad_size(const World *world);
