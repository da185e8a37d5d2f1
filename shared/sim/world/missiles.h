// missiles.h: missiles and seekers, which are ordinary bodies.
#pragma once

#include "sim/world/state.h"

void missiles_launch(World *world, BodyKind kind, Side side, Pose pose, BodyId target);
void missiles_move(World *world);
// Explodes those that met a player or a wall, or ran out.
void missiles_collide(World *world);
void missiles_explode(World *world, Body *missile, PlayerSlot shot_down_by);
void missiles_remove_from(World *world, PlayerSlot owner);
