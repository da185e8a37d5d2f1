// census.h: every body and shot of a world, exactly where it is, whoever can see it.
#pragma once

#include "sim/view/scene.h"
#include "sim/world/world.h"

// Each returns how many it wrote.
uint32_t census_bodies(const World *world, SceneBody *bodies, uint32_t capacity);
// `*volley` starts at 0, and moves on past those that were written. `capacity` must hold a volley.
uint32_t census_shots(const World *world, uint32_t *volley, SceneShot *shots, uint32_t capacity);
// In slot order.
const PlayerSlot *census_players(const World *world, uint32_t *count);
