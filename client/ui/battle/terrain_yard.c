// Tanks fight in a depot at night: dark slabs, and pale concrete blocks with lamps on them.
#include "client/ui/battle/terrain.h"

enum { SLAB_TILES = 4, SLAB_PX = SLAB_TILES * TILE_PX };

static void draw_slab_joints(const Painter *painter) {
    const Rect screen = rect_grow(painter->screen, 1);
    const Vec2 size = rect_size(screen);
    const Color groove = {8, 10, 16, 80};
    const Color lip = {255, 255, 255, 12};
    for (int32_t x = floor_to_int(screen.min.x / SLAB_PX) * SLAB_PX; (float)x < screen.max.x;
         x += SLAB_PX) {
        canvas_rect(painter->canvas, rect_at((float)x - 1, screen.min.y, 2, size.y), groove);
        canvas_rect(painter->canvas, rect_at((float)x + 1, screen.min.y, 1, size.y), lip);
    }
    for (int32_t y = floor_to_int(screen.min.y / SLAB_PX) * SLAB_PX; (float)y < screen.max.y;
         y += SLAB_PX) {
        canvas_rect(painter->canvas, rect_at(screen.min.x, (float)y - 1, size.x, 2), groove);
        canvas_rect(painter->canvas, rect_at(screen.min.x, (float)y + 1, size.x, 1), lip);
    }
}

static void paint_floor(const Painter *painter, TerrainTile *cell) {
    const uint32_t roll = rng_below(&cell->rng, 400);
    const bool clear = cell->open_left && cell->open_right && cell->open_above && cell->open_below;
    if (cell->wall || !clear || roll >= 14) {
        return;
    }
    static const Sprite decals[] = {SPRITE_CRACK, SPRITE_CRACK, SPRITE_STAIN,       SPRITE_STAIN,
                                    SPRITE_STAIN, SPRITE_GRATE, SPRITE_FLOOR_ARROWS};
    const Sprite decal = decals[roll / 2];
    const bool square = decal == SPRITE_GRATE || decal == SPRITE_FLOOR_ARROWS;
    const float heading_rad = square ? (float)rng_below(&cell->rng, 4) * ANGLE_PI / 2
                                     : rng_float(&cell->rng, 0, ANGLE_TAU);
    canvas_sprite(painter->canvas, decal, rect_centre(cell->rect), heading_rad, 1, COLOR_WHITE);
}

static void draw_ground(const Painter *painter) {
    canvas_material(painter->canvas, MATERIAL_ASPHALT, rect_grow(painter->screen, 1));
    draw_slab_joints(painter);
    terrain_each_cell(painter, paint_floor);
}

static bool has_lamp(const TerrainTile *cell) {
    return cell->wall && cell->open_below && (cell->x + 2 * cell->y) % 5 == 0;
}

static void paint_lamplight(const Painter *painter, TerrainTile *cell) {
    if (has_lamp(cell)) {
        const Vec2 pool = {rect_centre(cell->rect).x, cell->rect.max.y + 6};
        painter_glow(painter, pool, 58, (Color){255, 205, 130, 62});
    }
}

static void paint_block(const Painter *painter, TerrainTile *cell) {
    if (!cell->wall) {
        return;
    }
    Canvas *canvas = painter->canvas;
    const Vec2 at = cell->rect.min;
    const bool inner =
        !cell->open_left && !cell->open_right && !cell->open_above && !cell->open_below;
    canvas_tile(canvas, SPRITE_PLATE, cell->rect, COLOR_WHITE);
    if (!cell->open_below && rng_below(&cell->rng, inner ? 9 : 18) == 0) {
        canvas_sprite(canvas, SPRITE_VENT, rect_centre(cell->rect), 0, 1, COLOR_WHITE);
    }
    // The ends of a wall are marked, since tanks cut those corners.
    if (cell->open_below && (cell->open_left || cell->open_right)) {
        canvas_tile(canvas, SPRITE_HAZARD,
                    rect_at(at.x, at.y + TILE_PX - BLOCK_FACE_PX - 5, TILE_PX, 4), COLOR_WHITE);
    }
    terrain_raise_block(painter, cell, color_hex(0x4A556B));
    if (has_lamp(cell)) {
        canvas_rect(canvas, rect_at(at.x + 10, at.y + TILE_PX - 7, 12, 3), color_hex(0xFFE6B0));
    }
}

static void draw_walls(const Painter *painter) {
    terrain_shade(painter, map_is_wall, vec2_scale(GROUND_SHADOW, 2.5F),
                  color_fade(SHADOW_COLOR, 0.8F));
    terrain_each_cell(painter, paint_lamplight);
    terrain_fill(painter, map_is_wall, MATERIAL_CONCRETE);
    terrain_each_cell(painter, paint_block);
}

const Terrain terrain_yard = {draw_ground, draw_walls};
