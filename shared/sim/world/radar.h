// radar.h: each player's coarse blips of what lies beyond their view.
#pragma once

#include "sim/world/state.h"

// Refreshes the radars whose turn it is.
void radar_step(World *world);
