#include "sim/motion/map_random.h"

#include "base/rng.h"

// Obstacles are solid or open on one side, and keep a lane clear between each other and the map's
// edge. So the open ground is connected, and wide enough for enemy tanks.
enum { LANE_TILES = 3, TILES_PER_ATTEMPT = 12, TILES_PER_PLAYER = 90 };

typedef struct {
    int32_t x, y, width, height;
} Block;

static void fill(Map *map, Block block) {
    for (int32_t y = block.y; y < block.y + block.height; y++) {
        for (int32_t x = block.x; x < block.x + block.width; x++) {
            map_set_wall(map, x, y);
        }
    }
}

static bool has_room(const Map *map, Block block) {
    const Rect box = {
        {(float)(block.x * TILE_PX), (float)(block.y * TILE_PX)},
        {(float)((block.x + block.width) * TILE_PX), (float)((block.y + block.height) * TILE_PX)}};
    return !map_box_hits_wall(map, rect_grow(box, LANE_TILES * TILE_PX));
}

static void try_obstacle(Map *map, Rng *rng) {
    static const Block sizes[] = {{0, 0, 2, 2}, {0, 0, 3, 2}, {0, 0, 2, 3}, {0, 0, 5, 1},
                                  {0, 0, 1, 5}, {0, 0, 4, 4}, {0, 0, 5, 4}, {0, 0, 6, 2}};
    Block block = sizes[rng_below(rng, sizeof sizes / sizeof *sizes)];
    block.x = rng_int(rng, 0, map->width - 1);
    block.y = rng_int(rng, 0, map->height - 1);
    if (!has_room(map, block)) {
        return;
    }
    if (block.height < 4 || block.width < 4) {
        fill(map, block);
        return;
    }
    // The large ones are corners to shelter in.
    const int32_t row = block.y + rng_int(rng, 0, 1) * (block.height - 1);
    const int32_t column = block.x + rng_int(rng, 0, 1) * (block.width - 1);
    fill(map, (Block){block.x, row, block.width, 1});
    fill(map, (Block){column, block.y, 1, block.height});
}

Map map_random(int32_t width, int32_t height, uint64_t seed) {
    Map map = map_create("random", width, height);
    Rng rng = {seed};
    for (int32_t attempt = 0; attempt < width * height / TILES_PER_ATTEMPT; attempt++) {
        try_obstacle(&map, &rng);
    }
    return map;
}

Map map_random_for_players(int32_t player_slots, uint64_t seed) {
    const float tiles = (float)(player_slots * TILES_PER_PLAYER);
    const float height = sqrtf(tiles * VIEW_HEIGHT_PX / VIEW_WIDTH_PX);
    return map_random(clamp_int(round_to_int(tiles / height), 48, MAP_MAX_SIDE),
                      clamp_int(round_to_int(height), 27, MAP_MAX_SIDE), seed);
}
