// material.h: ground and stone, computed from noise as textures that repeat without a seam.
#pragma once

#include "client/ui/gfx/canvas.h"

typedef enum {
    MATERIAL_MEADOW,
    MATERIAL_ROCK,
    MATERIAL_ASPHALT,
    MATERIAL_CONCRETE,
    MATERIAL_EARTH,
    MATERIAL_SAND,
    MATERIAL_SANDSTONE,
    MATERIAL_SNOW,
    MATERIAL_SOOT,
    MATERIAL_RUST,
    MATERIAL_FLAGSTONE,
    MATERIAL_COUNT
} Material;

// Covers the rectangle with opaque material. The pattern moves with the canvas's offset.
void canvas_material(Canvas *canvas, Material material, Rect rect);
// Making a texture takes a few frames' time. This does it now, rather than when it is first drawn.
void canvas_prepare_material(Canvas *canvas, Material material);
