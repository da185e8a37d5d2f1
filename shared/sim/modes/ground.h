// ground.h: where enemies can stand, and how a tank gets round what blocks it.
#pragma once

#include "sim/world/state.h"

// Clear of walls, and of the enemies that were there at the last tick.
bool ground_has_room(const World *world, BodyKind kind, Vec2 position);
void ground_drive(const World *world, Body *tank, Vec2 target);
