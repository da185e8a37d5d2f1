// versus.h: the deathmatch and teams round: spawns, pickups and limits.
#pragma once

#include "sim/world/hooks.h"

extern const ModeHooks versus_hooks;

// Its parts, for other modes to share.

// Finds the floor, which the next two need.
void versus_start(World *world);
// The furthest from rivals, of a few.
Vec2 versus_spawn_point(World *world, Side side);
void versus_scatter_pickups(World *world);
// Runs the clock, and ends the round at the time limit or the score limit.
void versus_check_limits(World *world);
