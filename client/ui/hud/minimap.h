// minimap.h: a part of the map, drawn small, for the radar and the choice of where to respawn.
#pragma once

#include "client/ui/hud/hud_context.h"

typedef struct {
    Rect screen;
    Rect world;
    float scale;
} Minimap;

static inline Vec2 minimap_point(const Minimap *minimap, Vec2 world) {
    return vec2_along(minimap->screen.min, vec2_sub(world, minimap->world.min), minimap->scale);
}

static inline Rect minimap_rect(const Minimap *minimap, Rect world) {
    return (Rect){minimap_point(minimap, world.min), minimap_point(minimap, world.max)};
}

// The last row and column may reach past `screen`, so clip to it.
void minimap_draw_walls(const HudContext *context, const Minimap *minimap);
