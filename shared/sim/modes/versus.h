// versus.h: the deathmatch round: spawns, pickups and limits.
#pragma once

#include "sim/motion/map.h"
#include "sim/view/status.h"
#include "sim/world/hooks.h"

extern const ModeHooks versus_hooks;

// Its parts, for other modes to share.

// Finds the floor, which the rest need.
void versus_start(World *world);
// The furthest from rivals, of a few of these tiles; with none, of the floor.
Vec2 versus_safest(World *world, Side side, const Tile *tiles, uint32_t count);
// The same, of the map's spawns.
Vec2 versus_spawn_point(World *world, Side side);
void versus_scatter_pickups(World *world);
// True once the time is up.
bool versus_run_clock(World *world);
// Who wins by the teams' scores as they stand.
Outcome versus_leading_team(const MatchStatus *status);
// Runs the clock, and ends the round at the time limit or the score limit.
void versus_check_limits(World *world);
