// arrivals.h: brings a wave's enemies onto open ground near the players, a few each tick.
#pragma once

#include "sim/content/waves.h"
#include "sim/world/state.h"

// The most enemies that this map holds at once.
int32_t arrivals_limit(const Arena *arena);
// Trims the wave to that limit, and queues it.
void arrivals_queue(World *world, Wave wave);
void arrivals_step(World *world);
int32_t arrivals_due(const World *world);
