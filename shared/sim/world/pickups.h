// pickups.h: dropped by enemies in co-op, and scattered over the floor in versus.
#pragma once

#include "sim/world/state.h"

void pickups_drop(World *world, Vec2 position);
// Hands them to players who touch them, and removes the old.
void pickups_collect(World *world);
