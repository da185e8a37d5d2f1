// shots.h: the volleys in flight.
#pragma once

#include "sim/world/state.h"

// The volley takes off at the end of this tick.
void shots_fire(World *world, Launch launch, int32_t rewind_ticks);
// Moves every shot, applies its hit, and adds what was fired this tick.
void shots_step(World *world);
// Ends every shot fired by the body at this index.
void shots_end_from(World *world, uint16_t source);
// Ends only the volleys that it has announced, and that have yet to leave.
void shots_call_off(World *world, uint16_t source);
