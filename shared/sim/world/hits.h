// hits.h: finds what shots and missiles meet, and applies the damage.
#pragma once

#include "sim/world/state.h"

// Moves every shot one step.
void hits_step_shots(World *world);
// Explodes the missiles that met a body or a wall, or ran out.
void hits_collide_missiles(World *world);
