// boss.h: a boss roams its box and fires the moves in boss_spec.c. There is at most one.
#pragma once

#include "sim/world/state.h"

// Sets up a newly spawned boss as the `rank`th boss of the game, from 0.
void boss_arrive(World *world, Body *boss, int32_t rank);
void boss_step(World *world, Body *boss, const Body *target);
void boss_fall(World *world, const Body *boss);
// Its health, rounded up; 0 with no boss.
uint32_t boss_percent(const World *world);
