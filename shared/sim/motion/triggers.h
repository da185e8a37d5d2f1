// triggers.h: when a vehicle's weapons fire: reloads, wind-ups, heat, and holding for a lock.
#pragma once

#include "sim/motion/vehicle.h"

// One tick. Returns the weapons that fired.
WeaponSet triggers_step(Vehicle *vehicle, const Arena *arena, Input input);
