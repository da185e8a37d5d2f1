// damage.h: what a hit does, and who gets the point.
#pragma once

#include "sim/world/state.h"

typedef struct {
    PlayerSlot attacker; // NO_INDEX for an enemy
    Weapon weapon;
    int32_t damage;
} Hit;

void damage_apply(World *world, Body *victim, Hit hit);
