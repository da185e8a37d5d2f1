// locks.h: what a player's missiles lock on to while the trigger is held, and their launch.
#pragma once

#include "sim/world/state.h"

// One tick of a vehicle's homing weapon, which may have just fired.
void locks_step(World *world, Body *shooter, Weapon weapon, bool fired);
void locks_clear(Player *player);

// The foe within a screen of `from` who is nearest its heading, inside the lock's cone, or NULL.
// With `held`, one that is not yet locked comes first, nearness counts too, and a wall hides it.
Body *locks_find(const World *world, Pose from, Side side, const Locks *held);
