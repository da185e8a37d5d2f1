// sidearms.h: what a vehicle's upgrades fire along with its gun. The server and prediction both
// call this.
#pragma once

#include "sim/motion/vehicle.h"

enum { WEAPON_LAUNCHES_MAX = 1 + UPGRADE_COUNT };

// All that a weapon that does not home launches on the tick it fires. Returns how many.
uint32_t sidearms_launches(const Vehicle *vehicle, const Arena *arena, Weapon weapon, Tick tick,
                           Side side, Launch launches[WEAPON_LAUNCHES_MAX]);

// Where a drone flies, turned in to cross its plane's line of aim at the usual range of a fight.
Pose sidearms_drone_pose(Pose aim, float aside_px);
