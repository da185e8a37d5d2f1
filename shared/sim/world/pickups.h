// pickups.h: repairs and powers that lie on the map. A mode says where, and which kinds.
#pragma once

#include "sim/world/state.h"

void pickups_drop(World *world, Vec2 position);
// Hands them to players who touch them, and removes the old.
void pickups_collect(World *world);
