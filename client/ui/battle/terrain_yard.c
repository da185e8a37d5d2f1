// A yard at night: dark slabs, and pale blocks with lamps on them.
#include "client/ui/battle/terrain.h"

enum { DECAL_KINDS = 7 };

struct YardStyle {
    Material floor, block;
    int32_t slab_px;
    Sprite block_top;
    uint32_t block_face; // a colour
    Color lamplight;
    bool industrial; // blocks have vents, and stripes at their ends
    Sprite decals[DECAL_KINDS];
};

static const YardStyle *style_of(const Painter *painter) {
    return terrain_of(painter->arena)->yard;
}

static void draw_slab_joints(const Painter *painter) {
    const Rect screen = rect_grow(painter->screen, 1);
    const Vec2 size = rect_size(screen);
    const int32_t slab_px = style_of(painter)->slab_px;
    const Color groove = {8, 10, 16, 80};
    const Color lip = {255, 255, 255, 12};
    for (int32_t x = floor_to_int(screen.min.x / (float)slab_px) * slab_px; (float)x < screen.max.x;
         x += slab_px) {
        canvas_rect(painter->canvas, rect_at((float)x - 1, screen.min.y, 2, size.y), groove);
        canvas_rect(painter->canvas, rect_at((float)x + 1, screen.min.y, 1, size.y), lip);
    }
    for (int32_t y = floor_to_int(screen.min.y / (float)slab_px) * slab_px; (float)y < screen.max.y;
         y += slab_px) {
        canvas_rect(painter->canvas, rect_at(screen.min.x, (float)y - 1, size.x, 2), groove);
        canvas_rect(painter->canvas, rect_at(screen.min.x, (float)y + 1, size.x, 1), lip);
    }
}

static void paint_floor(const Painter *painter, TerrainTile *cell) {
    const uint32_t roll = rng_below(&cell->rng, 400);
    const bool clear = cell->open_left && cell->open_right && cell->open_above && cell->open_below;
    if (cell->wall || !clear || roll >= 2 * DECAL_KINDS) {
        return;
    }
    const Sprite decal = style_of(painter)->decals[roll / 2];
    const bool square = decal == SPRITE_GRATE || decal == SPRITE_FLOOR_ARROWS;
    const bool upright = !square && decal != SPRITE_CRACK && decal != SPRITE_STAIN;
    const float heading_rad = square ? (float)rng_below(&cell->rng, 4) * ANGLE_PI / 2
                                     : rng_float(&cell->rng, 0, ANGLE_TAU);
    canvas_sprite(painter->canvas, decal, rect_centre(cell->rect), upright ? 0 : heading_rad, 1,
                  COLOR_WHITE);
}

static void draw_ground(const Painter *painter) {
    canvas_material(painter->canvas, style_of(painter)->floor, rect_grow(painter->screen, 1));
    draw_slab_joints(painter);
    terrain_each_cell(painter, paint_floor);
}

static bool has_lamp(const TerrainTile *cell) {
    return cell->wall && cell->open_below && (cell->x + 2 * cell->y) % 5 == 0;
}

static void paint_lamplight(const Painter *painter, TerrainTile *cell) {
    if (has_lamp(cell)) {
        const Vec2 pool = {rect_centre(cell->rect).x, cell->rect.max.y + 6};
        painter_glow(painter, pool, 58, style_of(painter)->lamplight);
    }
}

static void paint_block(const Painter *painter, TerrainTile *cell) {
    if (!cell->wall) {
        return;
    }
    Canvas *canvas = painter->canvas;
    const YardStyle *style = style_of(painter);
    const Vec2 at = cell->rect.min;
    const bool inner =
        !cell->open_left && !cell->open_right && !cell->open_above && !cell->open_below;
    canvas_tile(canvas, style->block_top, cell->rect, COLOR_WHITE);
    if (style->industrial && !cell->open_below && rng_below(&cell->rng, inner ? 9 : 18) == 0) {
        canvas_sprite(canvas, SPRITE_VENT, rect_centre(cell->rect), 0, 1, COLOR_WHITE);
    }
    // The ends of a wall are marked, since tanks cut those corners.
    if (style->industrial && cell->open_below && (cell->open_left || cell->open_right)) {
        canvas_tile(canvas, SPRITE_HAZARD,
                    rect_at(at.x, at.y + TILE_PX - BLOCK_FACE_PX - 5, TILE_PX, 4), COLOR_WHITE);
    }
    terrain_raise_block(painter, cell, color_hex(style->block_face));
    if (has_lamp(cell)) {
        canvas_rect(canvas, rect_at(at.x + 10, at.y + TILE_PX - 7, 12, 3), color_hex(0xFFE6B0));
    }
}

static void draw_walls(const Painter *painter) {
    terrain_shade(painter, map_is_wall, vec2_scale(GROUND_SHADOW, 2.5F),
                  color_fade(SHADOW_COLOR, 0.8F));
    terrain_each_cell(painter, paint_lamplight);
    terrain_fill(painter, map_is_wall, style_of(painter)->block);
    terrain_each_cell(painter, paint_block);
}

// clang-format off
static const YardStyle depot = {
    .floor = MATERIAL_ASPHALT, .block = MATERIAL_CONCRETE, .slab_px = 4 * TILE_PX,
    .block_top = SPRITE_PLATE, .block_face = 0x4A556B, .lamplight = {255, 205, 130, 62},
    .industrial = true,
    .decals = {SPRITE_CRACK, SPRITE_CRACK, SPRITE_STAIN, SPRITE_STAIN, SPRITE_STAIN,
               SPRITE_GRATE, SPRITE_FLOOR_ARROWS}};
static const YardStyle furnace = {
    .floor = MATERIAL_SOOT, .block = MATERIAL_RUST, .slab_px = 3 * TILE_PX,
    .block_top = SPRITE_PLATE, .block_face = 0x5A3226, .lamplight = {255, 120, 40, 105},
    .industrial = true,
    .decals = {SPRITE_CRACK, SPRITE_STAIN, SPRITE_STAIN, SPRITE_GRATE, SPRITE_GRATE,
               SPRITE_GRATE, SPRITE_FLOOR_ARROWS}};
static const YardStyle castle = {
    .floor = MATERIAL_FLAGSTONE, .block = MATERIAL_SANDSTONE, .slab_px = 2 * TILE_PX,
    .block_top = SPRITE_MASONRY, .block_face = 0x6E5A40, .lamplight = {255, 180, 90, 75},
    .industrial = false,
    .decals = {SPRITE_CRACK, SPRITE_CRACK, SPRITE_TUFT, SPRITE_TUFT, SPRITE_TUFT,
               SPRITE_STONES, SPRITE_FLOWERS}};
// clang-format on

const Terrain terrain_depot = {draw_ground, draw_walls, .yard = &depot};
const Terrain terrain_furnace = {draw_ground, draw_walls, .yard = &furnace};
const Terrain terrain_castle = {draw_ground, draw_walls, .yard = &castle};
