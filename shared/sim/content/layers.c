#include "sim/content/layers.h"

#define BIT(name) LAYER_BIT(LAYER_##name)

static const LayerMask coop_masks[LAYER_COUNT] = {
    [LAYER_PLAYER] = BIT(MISSILES) | BIT(PATTERN_SHOTS) | BIT(PICKUPS),
    [LAYER_ENEMIES] = BIT(ENEMIES) | BIT(BULLETS) | BIT(WALLS),
    [LAYER_BULLETS] = BIT(ENEMIES) | BIT(MISSILES),
    [LAYER_MISSILES] = BIT(PLAYER) | BIT(BULLETS),
    [LAYER_PATTERN_SHOTS] = BIT(PLAYER),
};

static const LayerMask versus_masks[LAYER_COUNT] = {
    [LAYER_PLAYER] = BIT(BULLETS) | BIT(SHELLS) | BIT(MISSILES) | BIT(PICKUPS) | BIT(WALLS),
    [LAYER_BULLETS] = BIT(PLAYER) | BIT(MISSILES) | BIT(WALLS),
    [LAYER_SHELLS] = BIT(PLAYER) | BIT(WALLS),
    [LAYER_MISSILES] = BIT(PLAYER) | BIT(BULLETS) | BIT(WALLS),
};

LayerMask layers_met_by(Mode mode, Layer layer) {
    const LayerMask *masks = mode == MODE_COOP ? coop_masks : versus_masks;
    LayerMask met = masks[layer];
    for (uint32_t other = 0; other < LAYER_COUNT; other++) {
        met |= (masks[other] & LAYER_BIT(layer)) != 0 ? LAYER_BIT(other) : 0;
    }
    return met;
}
