// totals.h: what a world counts for the server's statistics.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t kills;          // enemies and players destroyed by players
    uint64_t refused_spawns; // bodies, shots and events that found their pool full
} WorldTotals;
