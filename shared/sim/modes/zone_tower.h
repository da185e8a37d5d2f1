// zone_tower.h: the searchlight tower that stands in a held zone, and fights for its holder.
#pragma once

#include "sim/world/state.h"

// Zeroed is none, and ready to be built.
typedef struct {
    bool is_built;
    BodyId id;
    int32_t rebuild_ticks;
} ZoneTower;

// Builds it, works it, or takes it down when the zone is lost.
void zone_tower_step(World *world, ZoneTower *tower, const Zone *zone);
