// totals.h: what a world counts for the server's statistics.
#pragma once

#include "sim/content/kinds.h"

typedef struct {
    uint64_t kills;          // enemies and players destroyed by players
    uint64_t refused_spawns; // bodies, shots and events that found their pool full
    uint64_t kills_by_weapon[WEAPON_COUNT];
} WorldTotals;
