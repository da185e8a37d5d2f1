#include "sim/content/layers.h"

#define BIT(name) LAYER_BIT(LAYER_##name)

const LayerMask collisions_over_walls[LAYER_COUNT] = {
    [LAYER_PLAYER] = BIT(MISSILES) | BIT(PATTERN_SHOTS) | BIT(PICKUPS),
    [LAYER_ENEMIES] = BIT(ENEMIES) | BIT(BULLETS) | BIT(MISSILES) | BIT(WALLS),
    [LAYER_BULLETS] = BIT(ENEMIES) | BIT(MISSILES),
    [LAYER_MISSILES] = BIT(PLAYER) | BIT(ENEMIES) | BIT(BULLETS),
    [LAYER_PATTERN_SHOTS] = BIT(PLAYER),
};

const LayerMask collisions_among_walls[LAYER_COUNT] = {
    [LAYER_PLAYER] = BIT(BULLETS) | BIT(SHELLS) | BIT(MISSILES) | BIT(PICKUPS) | BIT(WALLS),
    [LAYER_BULLETS] = BIT(PLAYER) | BIT(MISSILES) | BIT(WALLS),
    [LAYER_SHELLS] = BIT(PLAYER) | BIT(WALLS),
    [LAYER_MISSILES] = BIT(PLAYER) | BIT(BULLETS) | BIT(WALLS),
};

const LayerMask collisions_land_and_air[LAYER_COUNT] = {
    [LAYER_PLAYER] =
        BIT(BULLETS) | BIT(SHELLS) | BIT(MISSILES) | BIT(PATTERN_SHOTS) | BIT(PICKUPS) | BIT(WALLS),
    [LAYER_ENEMIES] = BIT(BULLETS) | BIT(SHELLS) | BIT(MISSILES),
    [LAYER_BULLETS] = BIT(PLAYER) | BIT(ENEMIES) | BIT(MISSILES) | BIT(WALLS),
    [LAYER_SHELLS] = BIT(PLAYER) | BIT(ENEMIES) | BIT(WALLS),
    [LAYER_MISSILES] = BIT(PLAYER) | BIT(ENEMIES) | BIT(BULLETS),
    [LAYER_PATTERN_SHOTS] = BIT(PLAYER),
};

LayerMask layers_met_by(const LayerMask masks[LAYER_COUNT], Layer layer) {
    LayerMask met = masks[layer];
    for (uint32_t other = 0; other < LAYER_COUNT; other++) {
        met |= (masks[other] & LAYER_BIT(layer)) != 0 ? LAYER_BIT(other) : 0;
    }
    return met;
}
