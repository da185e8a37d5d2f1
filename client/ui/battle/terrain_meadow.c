// Co-op is flown over farmland. Thick walls are woods, and thin ones are stone.
#include "base/hash.h"
#include "client/ui/battle/terrain.h"

static bool is_inner_wall(const Map *map, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < map->width && y < map->height && map_is_wall(map, x, y);
}

// Beyond the map, or part of a square of four walls.
static bool is_wood(const Map *map, int32_t x, int32_t y) {
    if (!is_inner_wall(map, x, y)) {
        return map_is_wall(map, x, y);
    }
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t beside = corner % 2 == 0 ? x - 1 : x + 1;
        const int32_t over = corner < 2 ? y - 1 : y + 1;
        if (map_is_wall(map, beside, y) && map_is_wall(map, x, over) &&
            map_is_wall(map, beside, over)) {
            return true;
        }
    }
    return false;
}

// Whether trees stand all round the tile's bottom right corner.
static bool is_deep_wood(const Map *map, int32_t x, int32_t y) {
    return map_is_wall(map, x, y) && map_is_wall(map, x + 1, y) && map_is_wall(map, x, y + 1) &&
           map_is_wall(map, x + 1, y + 1);
}

static bool is_stone(const Map *map, int32_t x, int32_t y) {
    return map_is_wall(map, x, y) && !is_wood(map, x, y);
}

static void paint_dirt(const Painter *painter, TerrainTile *cell) {
    if (rng_below(&cell->rng, 130) == 0) {
        canvas_sprite(painter->canvas, SPRITE_DIRT, rect_centre(cell->rect), 0, 1, COLOR_WHITE);
    }
}

static void paint_plants(const Painter *painter, TerrainTile *cell) {
    const Vec2 at = terrain_scatter(cell);
    const uint32_t roll = rng_below(&cell->rng, 100);
    if (cell->wall || roll >= 17) {
        return;
    }
    const Sprite rare = roll < 2 ? SPRITE_STONES : SPRITE_FLOWERS;
    canvas_sprite(painter->canvas, roll < 4 ? rare : SPRITE_TUFT, at, 0, 1,
                  color_fade(COLOR_WHITE, rng_float(&cell->rng, 0.45F, 0.9F)));
}

static void draw_ground(const Painter *painter) {
    canvas_material(painter->canvas, MATERIAL_MEADOW, rect_grow(painter->screen, 1));
    terrain_each_cell(painter, paint_dirt);
    terrain_each_cell(painter, paint_plants);
}

typedef struct {
    Sprite sprite;
    Vec2 position;
    float scale;
} Tree;

static Tree plant_tree(const Map *map, TerrainTile *cell) {
    // Trees of a kind grow together.
    const uint64_t grove = hash_add(hash_add(1, (uint32_t)cell->x / 5), (uint32_t)cell->y / 4);
    const Sprite common = grove % 3 == 0 ? SPRITE_PINE : SPRITE_TREE;
    Tree tree = {.sprite = rng_below(&cell->rng, 6) == 0 ? SPRITE_TREE_AUTUMN : common};
    tree.position = vec2_lerp(rect_centre(cell->rect), terrain_scatter(cell), 0.3F);
    // Those round the map lean in, to frame it.
    const Vec2 inward = vec2_sub(rect_clamp(map_bounds(map), tree.position), tree.position);
    tree.position = vec2_add(tree.position, vec2_shorten(inward, 11));
    tree.scale = rng_float(&cell->rng, 0.9F, 1.1F);
    return tree;
}

static void paint_tree_shadow(const Painter *painter, TerrainTile *cell) {
    if ((cell->open_right || cell->open_below) && is_wood(&painter->arena->map, cell->x, cell->y)) {
        const Tree tree = plant_tree(&painter->arena->map, cell);
        canvas_sprite(painter->canvas, tree.sprite, vec2_along(tree.position, GROUND_SHADOW, 2.4F),
                      0, tree.scale, color_fade(SHADOW_COLOR, 0.8F));
    }
}

static void paint_stone(const Painter *painter, TerrainTile *cell) {
    if (is_stone(&painter->arena->map, cell->x, cell->y)) {
        canvas_tile(painter->canvas, SPRITE_MASONRY, cell->rect, COLOR_WHITE);
        terrain_raise_block(painter, cell, color_hex(0x5C5A50));
    }
}

static void paint_tree(const Painter *painter, TerrainTile *cell) {
    if (is_wood(&painter->arena->map, cell->x, cell->y)) {
        const Tree tree = plant_tree(&painter->arena->map, cell);
        const Color shade = color_mix(COLOR_WHITE, INK_COLOR, rng_float(&cell->rng, 0, 0.22F));
        canvas_sprite(painter->canvas, tree.sprite, tree.position, 0, tree.scale, shade);
    }
}

static void draw_walls(const Painter *painter) {
    terrain_shade(painter, is_stone, vec2_scale(GROUND_SHADOW, 2), SHADOW_COLOR);
    terrain_each_cell(painter, paint_tree_shadow);
    terrain_shade(painter, is_deep_wood, (Vec2){TILE_PX / 2.0F, TILE_PX / 2.0F},
                  color_hex(0x122A1C));
    terrain_fill(painter, is_stone, MATERIAL_ROCK);
    terrain_each_cell(painter, paint_stone);
    terrain_each_cell(painter, paint_tree);
}

const Terrain terrain_meadow = {draw_ground, draw_walls};
