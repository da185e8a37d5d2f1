#include "client/ui/battle/terrain.h"

#include "base/hash.h"

enum { MARGIN_TILES = 2 };

typedef struct {
    int32_t left, top, right, bottom; // all included
} TileRange;

const Terrain *terrain_of(const Arena *arena) {
    static const Terrain *const themed[THEME_COUNT] = {
        [THEME_MEADOW] = &terrain_meadow,   [THEME_DESERT] = &terrain_desert,
        [THEME_TUNDRA] = &terrain_tundra,   [THEME_DEPOT] = &terrain_depot,
        [THEME_FURNACE] = &terrain_furnace, [THEME_CASTLE] = &terrain_castle};
    if (arena->map.side_view) {
        const bool is_wintry = arena->map.theme == THEME_TUNDRA;
        return is_wintry ? &terrain_battlements : &terrain_cliffs;
    }
    if (arena->map.theme != THEME_BY_MODE) {
        return themed[arena->map.theme];
    }
    return body_flies(arena->traits->vehicle) ? &terrain_meadow : &terrain_depot;
}

void terrain_dim_outside(const Painter *painter) {
    const Rect all = rect_grow(painter->screen, 1);
    const Rect lit = rect_grow(map_bounds(&painter->arena->map), TILE_PX);
    const Rect kept = {rect_clamp(all, lit.min), rect_clamp(all, lit.max)};
    const Color dusk = color_fade(INK_COLOR, 0.7F);
    if (rect_contains(lit, all.min) && rect_contains(lit, all.max)) {
        return;
    }
    canvas_inner_glow(painter->canvas, lit, TILE_PX * 0.75F, dusk);
    canvas_rect(painter->canvas, (Rect){all.min, {all.max.x, kept.min.y}}, dusk);
    canvas_rect(painter->canvas, (Rect){{all.min.x, kept.max.y}, all.max}, dusk);
    canvas_rect(painter->canvas, (Rect){{all.min.x, kept.min.y}, {kept.min.x, kept.max.y}}, dusk);
    canvas_rect(painter->canvas, (Rect){{kept.max.x, kept.min.y}, {all.max.x, kept.max.y}}, dusk);
}

static TileRange tiles_in_view(const Painter *painter) {
    const Rect area = rect_grow(painter->screen, MARGIN_TILES * TILE_PX);
    return (TileRange){map_tile_of(area.min.x), map_tile_of(area.min.y), map_tile_of(area.max.x),
                       map_tile_of(area.max.y)};
}

static Rect tiles_rect(int32_t x, int32_t y, int32_t count) {
    return rect_at((float)(x * TILE_PX), (float)(y * TILE_PX), (float)(count * TILE_PX), TILE_PX);
}

void terrain_each_cell(const Painter *painter, CellPainter paint) {
    const Map *map = &painter->arena->map;
    const TileRange range = tiles_in_view(painter);
    for (int32_t y = range.top; y <= range.bottom; y++) {
        for (int32_t x = range.left; x <= range.right; x++) {
            TerrainTile cell = {.x = x,
                                .y = y,
                                .rect = tiles_rect(x, y, 1),
                                .wall = map_is_wall(map, x, y),
                                .open_left = !map_is_wall(map, x - 1, y),
                                .open_right = !map_is_wall(map, x + 1, y),
                                .open_above = !map_is_wall(map, x, y - 1),
                                .open_below = !map_is_wall(map, x, y + 1),
                                .rng = {hash_add(hash_add(0, (uint32_t)x), (uint32_t)y)}};
            paint(painter, &cell);
        }
    }
}

// Finds the next stretch of passing tiles at or after *x in the row, and moves *x past it.
static bool next_stretch(const Painter *painter, TileTest test, int32_t *x, int32_t y,
                         Rect *stretch) {
    const int32_t right = tiles_in_view(painter).right;
    while (*x <= right && !test(&painter->arena->map, *x, y)) {
        ++*x;
    }
    const int32_t first = *x;
    while (*x <= right && test(&painter->arena->map, *x, y)) {
        ++*x;
    }
    *stretch = tiles_rect(first, y, *x - first);
    return *x > first;
}

void terrain_fill(const Painter *painter, TileTest test, Material material) {
    canvas_prepare_material(painter->canvas, material);
    const TileRange range = tiles_in_view(painter);
    for (int32_t y = range.top; y <= range.bottom; y++) {
        Rect stretch;
        for (int32_t x = range.left; next_stretch(painter, test, &x, y, &stretch);) {
            canvas_material(painter->canvas, material, stretch);
        }
    }
}

void terrain_shade(const Painter *painter, TileTest test, Vec2 offset, Color color) {
    const TileRange range = tiles_in_view(painter);
    for (int32_t y = range.top; y <= range.bottom; y++) {
        Rect stretch;
        for (int32_t x = range.left; next_stretch(painter, test, &x, y, &stretch);) {
            canvas_rect(painter->canvas,
                        (Rect){vec2_add(stretch.min, offset), vec2_add(stretch.max, offset)},
                        color);
        }
    }
}

// A side's outline, which also borders the face of a neighbour that ends sooner.
static void outline_side(const Painter *painter, const TerrainTile *cell, int32_t side,
                         float top_height) {
    const Map *map = &painter->arena->map;
    const Vec2 at = cell->rect.min;
    const float x = side < 0 ? at.x : at.x + TILE_PX - 1;
    const Color rim = side < 0 ? (Color){255, 255, 255, 70} : (Color){10, 14, 24, 70};
    float from = 0;
    if (map_is_wall(map, cell->x + side, cell->y)) {
        if (cell->open_below || map_is_wall(map, cell->x + side, cell->y + 1)) {
            return;
        }
        from = TILE_PX - BLOCK_FACE_PX;
    }
    canvas_rect(painter->canvas,
                rect_at(side < 0 ? x + 1 : x - 2, at.y + from, 2, top_height - from), rim);
    canvas_rect(painter->canvas, rect_at(x, at.y + from, 1, TILE_PX - from), INK_COLOR);
}

void terrain_raise_block(const Painter *painter, const TerrainTile *cell, Color face) {
    Canvas *canvas = painter->canvas;
    const Vec2 at = cell->rect.min;
    const float top_height = cell->open_below ? TILE_PX - BLOCK_FACE_PX : TILE_PX;
    if (cell->open_below) {
        const float edge = at.y + top_height;
        canvas_gradient_down(canvas, rect_at(at.x, edge, TILE_PX, BLOCK_FACE_PX), face,
                             color_mix(face, INK_COLOR, 0.55F));
        canvas_rect(canvas, rect_at(at.x, edge - 1, TILE_PX, 1), (Color){255, 255, 255, 90});
        canvas_rect(canvas, rect_at(at.x + 15, edge, 1, BLOCK_FACE_PX),
                    color_fade(INK_COLOR, 0.3F));
        canvas_rect(canvas, rect_at(at.x, at.y + TILE_PX - 1, TILE_PX, 1), INK_COLOR);
    }
    if (cell->open_above) {
        canvas_rect(canvas, rect_at(at.x, at.y + 1, TILE_PX, 2), (Color){255, 255, 255, 100});
        canvas_rect(canvas, rect_at(at.x, at.y, TILE_PX, 1), INK_COLOR);
    }
    outline_side(painter, cell, -1, top_height);
    outline_side(painter, cell, 1, top_height);
}

Vec2 terrain_scatter(TerrainTile *cell) {
    const float x = rng_float(&cell->rng, 0, TILE_PX);
    const float y = rng_float(&cell->rng, 0, TILE_PX);
    return vec2_add(cell->rect.min, (Vec2){x, y});
}
