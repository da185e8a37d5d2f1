// shots.h: the volleys in flight.
#pragma once

#include "sim/world/state.h"

// The volley takes off at the end of this tick. NULL if the pool is full.
Volley *shots_fire(World *world, Launch launch);
// Drops the volleys that have ended, and adds those fired this tick.
void shots_take_off(World *world);
// Ends every shot fired by the body at this index.
void shots_end_from(World *world, uint16_t source);
// Ends only the volleys that it has announced, and that have yet to leave.
void shots_call_off(World *world, uint16_t source);
