// coop.h: the co-op round: waves, revives, victory and defeat.
#pragma once

#include "sim/world/state.h"

// Before anything moves: revives, and the start of the next wave.
void coop_begin_tick(World *world);
// After every hit.
void coop_end_tick(World *world);
// Near a living team-mate, or the map's spawn.
Vec2 coop_spawn_point(World *world);
