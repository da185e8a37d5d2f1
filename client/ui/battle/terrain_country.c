// Open country. Thick walls are woods or crags, and thin ones are stone.
#include "base/hash.h"
#include "client/ui/battle/terrain.h"

struct CountryStyle {
    Material ground, stone;
    uint32_t stone_face, undergrowth; // colours
    Sprite patch;
    uint32_t tiles_per_patch;
    Sprite plant, rare_plant;
    uint32_t plants_percent;
    Sprite tree, grove_tree, rare_tree;
};

static const CountryStyle *style_of(const Painter *painter) {
    return terrain_of(painter->arena)->country;
}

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

static void paint_patch(const Painter *painter, TerrainTile *cell) {
    const CountryStyle *style = style_of(painter);
    if (rng_below(&cell->rng, style->tiles_per_patch) == 0) {
        canvas_sprite(painter->canvas, style->patch, rect_centre(cell->rect), 0, 1, COLOR_WHITE);
    }
}

static void paint_plants(const Painter *painter, TerrainTile *cell) {
    const CountryStyle *style = style_of(painter);
    const Vec2 at = terrain_scatter(cell);
    const uint32_t roll = rng_below(&cell->rng, 100);
    if (cell->wall || roll >= style->plants_percent) {
        return;
    }
    const Sprite rare = roll < 2 ? SPRITE_STONES : style->rare_plant;
    canvas_sprite(painter->canvas, roll < 4 ? rare : style->plant, at, 0, 1,
                  color_fade(COLOR_WHITE, rng_float(&cell->rng, 0.45F, 0.9F)));
}

static void draw_ground(const Painter *painter) {
    canvas_material(painter->canvas, style_of(painter)->ground, rect_grow(painter->screen, 1));
    terrain_each_cell(painter, paint_patch);
    terrain_each_cell(painter, paint_plants);
}

typedef struct {
    Sprite sprite;
    Vec2 position;
    float scale;
} Tree;

static Tree plant_tree(const Painter *painter, TerrainTile *cell) {
    const Map *map = &painter->arena->map;
    const CountryStyle *style = style_of(painter);
    // Trees of a kind grow together.
    const uint64_t grove = hash_add(hash_add(1, (uint32_t)cell->x / 5), (uint32_t)cell->y / 4);
    const Sprite common = grove % 3 == 0 ? style->grove_tree : style->tree;
    Tree tree = {.sprite = rng_below(&cell->rng, 6) == 0 ? style->rare_tree : common};
    tree.position = vec2_lerp(rect_centre(cell->rect), terrain_scatter(cell), 0.3F);
    // Those round the map lean in, to frame it.
    const Vec2 inward = vec2_sub(rect_clamp(map_bounds(map), tree.position), tree.position);
    tree.position = vec2_add(tree.position, vec2_shorten(inward, 11));
    tree.scale = rng_float(&cell->rng, 0.9F, 1.1F);
    return tree;
}

static void paint_tree_shadow(const Painter *painter, TerrainTile *cell) {
    if ((cell->open_right || cell->open_below) && is_wood(&painter->arena->map, cell->x, cell->y)) {
        const Tree tree = plant_tree(painter, cell);
        canvas_sprite(painter->canvas, tree.sprite, vec2_along(tree.position, GROUND_SHADOW, 2.4F),
                      0, tree.scale, color_fade(SHADOW_COLOR, 0.8F));
    }
}

static void paint_stone(const Painter *painter, TerrainTile *cell) {
    if (is_stone(&painter->arena->map, cell->x, cell->y)) {
        canvas_tile(painter->canvas, SPRITE_MASONRY, cell->rect, COLOR_WHITE);
        terrain_raise_block(painter, cell, color_hex(style_of(painter)->stone_face));
    }
}

static void paint_tree(const Painter *painter, TerrainTile *cell) {
    if (is_wood(&painter->arena->map, cell->x, cell->y)) {
        const Tree tree = plant_tree(painter, cell);
        const Color shade = color_mix(COLOR_WHITE, INK_COLOR, rng_float(&cell->rng, 0, 0.22F));
        canvas_sprite(painter->canvas, tree.sprite, tree.position, 0, tree.scale, shade);
    }
}

static void draw_walls(const Painter *painter) {
    terrain_shade(painter, is_stone, vec2_scale(GROUND_SHADOW, 2), SHADOW_COLOR);
    terrain_each_cell(painter, paint_tree_shadow);
    terrain_shade(painter, is_deep_wood, (Vec2){TILE_PX / 2.0F, TILE_PX / 2.0F},
                  color_hex(style_of(painter)->undergrowth));
    terrain_fill(painter, is_stone, style_of(painter)->stone);
    terrain_each_cell(painter, paint_stone);
    terrain_each_cell(painter, paint_tree);
}

// clang-format off
static const CountryStyle meadow = {
    .ground = MATERIAL_MEADOW, .stone = MATERIAL_ROCK, .stone_face = 0x5C5A50, .undergrowth = 0x122A1C,
    .patch = SPRITE_DIRT, .tiles_per_patch = 130,
    .plant = SPRITE_TUFT, .rare_plant = SPRITE_FLOWERS, .plants_percent = 17,
    .tree = SPRITE_TREE, .grove_tree = SPRITE_PINE, .rare_tree = SPRITE_TREE_AUTUMN};
static const CountryStyle desert = {
    .ground = MATERIAL_SAND, .stone = MATERIAL_SANDSTONE, .stone_face = 0x7A5C3C, .undergrowth = 0x3A2018,
    .patch = SPRITE_RIPPLES, .tiles_per_patch = 45,
    .plant = SPRITE_SCRUB, .rare_plant = SPRITE_SCRUB, .plants_percent = 7,
    .tree = SPRITE_CRAG, .grove_tree = SPRITE_CRAG_PALE, .rare_tree = SPRITE_PALM};
static const CountryStyle tundra = {
    .ground = MATERIAL_SNOW, .stone = MATERIAL_CONCRETE, .stone_face = 0x4A556B, .undergrowth = 0x122230,
    .patch = SPRITE_ICE, .tiles_per_patch = 150,
    .plant = SPRITE_SCRUB, .rare_plant = SPRITE_STONES, .plants_percent = 5,
    .tree = SPRITE_PINE_SNOW, .grove_tree = SPRITE_PINE_FROST, .rare_tree = SPRITE_PINE_FROST};
// clang-format on

const Terrain terrain_meadow = {draw_ground, draw_walls, .country = &meadow};
const Terrain terrain_desert = {draw_ground, draw_walls, .country = &desert};
const Terrain terrain_tundra = {draw_ground, draw_walls, .country = &tundra};
