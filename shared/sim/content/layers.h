// layers.h: what meets what. Collision code knows these bits and sides, never kinds of body.
#pragma once

#include "sim/content/kinds.h"

typedef enum {
    // Bodies are on these.
    LAYER_PLAYER,
    LAYER_ENEMIES,
    LAYER_MISSILES,
    LAYER_PICKUPS,
    LAYER_WRECKS,
    BODY_LAYER_COUNT,
    // Shots and the map are on these.
    LAYER_BULLETS = BODY_LAYER_COUNT,
    LAYER_SHELLS,
    LAYER_PATTERN_SHOTS,
    LAYER_WALLS,
    LAYER_COUNT
} Layer;

typedef uint32_t LayerMask;

#define LAYER_BIT(layer) (1U << (layer))
#define BODY_LAYERS (LAYER_BIT(BODY_LAYER_COUNT) - 1)

// The tables that modes choose from: a mask for each layer.
extern const LayerMask collisions_over_walls[LAYER_COUNT];  // only enemies meet walls
extern const LayerMask collisions_among_walls[LAYER_COUNT]; // players fight, and walls give cover
// The same with towers, and missiles pass over walls, so that none shelters a plane.
extern const LayerMask collisions_land_and_air[LAYER_COUNT];

// Every layer that meets this one, whichever of the two has the other in its mask.
LayerMask layers_met_by(const LayerMask masks[LAYER_COUNT], Layer layer);
