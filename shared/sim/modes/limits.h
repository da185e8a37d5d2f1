// limits.h: the score that ends a round. Unless the host has set it, it grows with the players, so
// that a round lasts about as long with 200 as with 8.
#pragma once

#include "sim/world/state.h"

// `per_player` for each of the most players that the round has had: more on a map where they are
// packed close and die fast, and less on a roomy one. Call after versus_start.
float limits_for_crowd(const World *world, float per_player);
// Sets `objectives.score_limit` for the most players that the round has had.
void limits_update(World *world);
