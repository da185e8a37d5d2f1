// arrivals.h: brings a wave's enemies onto open ground near the players, a few each tick.
#pragma once

#include "sim/content/waves.h"
#include "sim/world/state.h"

// Zeroed is none.
typedef struct {
    Wave due;           // still to arrive
    uint32_t next_turn; // the place in `active_slots` of the player they arrive near next
} Arrivals;

// Trims the wave to arena_enemy_limit, and queues it.
void arrivals_queue(Arrivals *arrivals, const World *world, Wave wave);
void arrivals_step(Arrivals *arrivals, World *world);
int32_t arrivals_due(const Arrivals *arrivals);
