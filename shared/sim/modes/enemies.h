// enemies.h: how tanks, towers and seeker launchers hunt and fire.
#pragma once

#include "sim/world/state.h"

void enemies_step(World *world);
// After its health has dropped: it calls on those near it, or is destroyed.
void enemies_take_hit(World *world, Body *enemy, PlayerSlot attacker);
bool enemies_is_growing(const World *world, const Body *enemy);
