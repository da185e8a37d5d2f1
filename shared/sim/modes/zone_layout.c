#include "sim/modes/zone_layout.h"

#include "base/memory.h"

enum { MAX_COLUMNS = 5, APPROACH_FROM_PX = 200, APPROACH_TO_PX = 420, LEAST_GAP_PX = 4 * TILE_PX };

// Columns of zones across the way from base to base. The count is odd, so that a team can lead by
// the zone in the middle, and each layout is the same from either end.
typedef struct {
    uint32_t from_tiles;
    uint32_t column_count;
    uint32_t columns[MAX_COLUMNS];
} Layout;

static const Layout layouts[] = {
    {0, 3, {1, 1, 1}},           {5000, 3, {2, 1, 2}},        {10000, 3, {2, 3, 2}},
    {20000, 3, {3, 3, 3}},       {30000, 5, {3, 2, 3, 2, 3}}, {50000, 5, {4, 3, 5, 3, 4}},
    {70000, 5, {5, 5, 5, 5, 5}},
};

// Keeps them in order from blue's end.
static void add_zone(Objectives *objectives, const Ends *ends, Vec2 centre, Team holder) {
    const Vec2 way = vec2_sub(ends->of[1].base, ends->of[0].base);
    Zone *zones = objectives->zones;
    uint32_t place = objectives->zone_count++;
    for (; place > 0 && vec2_dot(vec2_sub(spot_position(zones[place - 1].centre), centre), way) > 0;
         place--) {
        zones[place] = zones[place - 1];
    }
    zones[place] = (Zone){spot_at(centre), (uint8_t)holder, (uint8_t)holder,
                          holder != TEAM_NONE ? ZONE_CLAIM_MAX : 0, ZONE_QUIET};
}

static bool has_zone_near(const Objectives *objectives, Vec2 point) {
    for (uint32_t i = 0; i < objectives->zone_count; i++) {
        if (vec2_distance(spot_position(objectives->zones[i].centre), point) < LEAST_GAP_PX) {
            return true;
        }
    }
    return false;
}

// From -1 to 1, for one of `count` in a line.
static float spread(uint32_t index, uint32_t count) {
    return (float)(2 * (int32_t)index + 1 - (int32_t)count) / (float)count;
}

static void place_by_size(World *world, const Ends *ends) {
    const Layout *layout = &layouts[COUNT_OF(layouts) - 1];
    while (world->floor_count < layout->from_tiles) {
        layout--;
    }
    const Vec2 middle = vec2_lerp(ends->of[0].base, ends->of[1].base, 0.5F);
    const Vec2 along = vec2_sub(ends->of[1].base, middle);
    const Vec2 size = map_bounds(&world->arena->map).max;
    const Vec2 right = vec2_right(vec2_unit(along));
    const Vec2 across = vec2_scale(right, (fabsf(right.x) * size.x + fabsf(right.y) * size.y) / 2);
    // Three in a line would make one lane of the map, so they go corner to corner.
    const float slant = layout == &layouts[0] ? 0.75F : 0;
    for (uint32_t column = 0; column < layout->column_count; column++) {
        const float forward = spread(column, layout->column_count);
        for (uint32_t row = 0; row < layout->columns[column]; row++) {
            const float aside = spread(row, layout->columns[column]) + slant * forward;
            const Vec2 centre = ends_nearest_floor(
                world, vec2_along(vec2_along(middle, along, 0.85F * forward), across, aside));
            if (!has_zone_near(&world->objectives, centre)) {
                add_zone(&world->objectives, ends, centre, TEAM_NONE);
            }
        }
    }
}

void zone_layout_place(World *world, const Ends *ends) {
    const Map *map = &world->arena->map;
    for (uint32_t i = 0; i < map->zone_count; i++) {
        add_zone(&world->objectives, ends, map_tile_centre(map->zones[i].tile), map->zones[i].team);
    }
    if (map->zone_count == 0) {
        place_by_size(world, ends);
    }
}

void zone_layout_find_approaches(World *world, Vec2 centre, Approaches *approaches) {
    approaches->tiles[0] = (Tile){(uint16_t)map_tile_of(centre.x), (uint16_t)map_tile_of(centre.y)};
    uint32_t seen = 0;
    for (uint32_t i = 0; i < world->floor_count; i++) {
        const float squared = vec2_distance_squared(map_tile_centre(world->floor[i]), centre);
        if (squared < APPROACH_FROM_PX * APPROACH_FROM_PX ||
            squared > APPROACH_TO_PX * APPROACH_TO_PX) {
            continue;
        }
        // Reservoir sampling: each tile of the ring is as likely to be kept.
        const uint32_t place = seen < ZONE_MAX_APPROACHES ? seen : rng_below(&world->rng, seen + 1);
        if (place < ZONE_MAX_APPROACHES) {
            approaches->tiles[place] = world->floor[i];
        }
        seen++;
    }
    approaches->count = max_uint(min_uint(seen, ZONE_MAX_APPROACHES), 1);
}
