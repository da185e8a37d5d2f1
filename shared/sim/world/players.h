// players.h: players' vehicles: arriving, moving, firing and going down.
#pragma once

#include "sim/world/state.h"

void players_step(World *world, const Input *inputs);
// Puts a new vehicle at `position`, with full health and a shield.
Body *players_spawn(World *world, PlayerSlot slot, Vec2 position);
// They become a wreck or wait to respawn, as the mode says.
void players_bring_down(World *world, PlayerSlot slot);
