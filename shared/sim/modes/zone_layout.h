// zone_layout.h: where a map's zones are. With none marked, their number follows its size.
#pragma once

#include "sim/modes/ends.h"

enum { ZONE_MAX_APPROACHES = 48 };

// The tiles round a zone on which its holders respawn.
typedef struct {
    Tile tiles[ZONE_MAX_APPROACHES];
    uint32_t count; // at least 1
} Approaches;

// Fills in the zones of the world's `objectives`, as they are at the start.
void zone_layout_place(World *world, const Ends *ends);
void zone_layout_find_approaches(World *world, Vec2 centre, Approaches *approaches);
