// versus.h: the deathmatch and teams round: spawns, pickups and limits.
#pragma once

#include "sim/world/state.h"

// Before anything moves: scatters pickups.
void versus_begin_tick(World *world);
// After every hit.
void versus_end_tick(World *world);
// The furthest from rivals, of a few.
Vec2 versus_spawn_point(World *world, Side side);
