// offers.h: deals each player three upgrades at a time, until they have all that they have earned.
#pragma once

#include "sim/world/state.h"

// One tick. Returns whether anyone who is really playing has a choice to make.
bool offers_step(World *world, int32_t earned);
