#include "sim/motion/map.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

Map map_create(const char *name, int32_t width, int32_t height) {
    assert(width >= MAP_MIN_WIDTH && width <= MAP_MAX_SIDE);
    assert(height >= MAP_MIN_HEIGHT && height <= MAP_MAX_SIDE);
    Map map = {.width = width, .height = height};
    snprintf(map.name, sizeof map.name, "%s", name);
    map.walls = memory_alloc(map_wall_bytes(&map), 1);
    return map;
}

Map map_clone(const Map *map) {
    Map clone = map_create(map->name, map->width, map->height);
    clone.side_view = map->side_view;
    clone.theme = map->theme;
    memcpy(clone.walls, map->walls, map_wall_bytes(map));
    for (uint32_t i = 0; i < map->spawn_count; i++) {
        map_add_spawn(&clone, map->spawns[i]);
        clone.spawn_teams[i] = map->spawn_teams[i];
    }
    clone.flag_count = map->flag_count;
    clone.zone_count = map->zone_count;
    memcpy(clone.flags, map->flags, sizeof clone.flags);
    memcpy(clone.zones, map->zones, sizeof clone.zones);
    return clone;
}

void map_destroy(Map *map) {
    free(map->walls);
    free(map->spawns);
    free(map->spawn_teams);
    *map = (Map){0};
}

void map_set_wall(Map *map, int32_t x, int32_t y) {
    assert(x >= 0 && x < map->width && y >= 0 && y < map->height);
    const uint32_t bit = (uint32_t)(y * map->width + x);
    map->walls[bit / 8] |= (uint8_t)(1U << (bit % 8));
}

bool map_add_spawn(Map *map, Tile tile) {
    if (map->spawn_count == MAP_MAX_SPAWNS) {
        return false;
    }
    if (map->spawns == NULL) {
        map->spawns = memory_alloc(MAP_MAX_SPAWNS, sizeof *map->spawns);
        map->spawn_teams = memory_alloc(MAP_MAX_SPAWNS, sizeof *map->spawn_teams);
    }
    map->spawn_teams[map->spawn_count] = TEAM_NONE;
    map->spawns[map->spawn_count++] = tile;
    return true;
}

size_t map_wall_bytes(const Map *map) {
    return (size_t)(map->width * map->height + 7) / 8;
}

uint32_t map_wall_count(const Map *map) {
    uint32_t count = 0;
    for (size_t i = 0; i < map_wall_bytes(map); i++) {
        count += (uint32_t)__builtin_popcount(map->walls[i]);
    }
    return count;
}

static float camera_centre(float focus, float half_view, float map_size) {
    return map_size > 2 * half_view ? clamp_float(focus, half_view, map_size - half_view)
                                    : map_size / 2;
}

Rect map_camera(const Map *map, Vec2 focus) {
    const Vec2 half = {VIEW_WIDTH_PX / 2.0F, VIEW_HEIGHT_PX / 2.0F};
    const Vec2 size = map_bounds(map).max;
    const Vec2 centre = {camera_centre(focus.x, half.x, size.x),
                         camera_centre(focus.y, half.y, size.y)};
    return rect_around(centre, half.x, half.y);
}

bool map_box_hits_wall(const Map *map, Rect box) {
    const int32_t end_x = -map_tile_of(-box.max.x);
    const int32_t end_y = -map_tile_of(-box.max.y);
    for (int32_t y = map_tile_of(box.min.y); y < end_y; y++) {
        for (int32_t x = map_tile_of(box.min.x); x < end_x; x++) {
            if (map_is_wall(map, x, y)) {
                return true;
            }
        }
    }
    return false;
}

// A ray's progress along one axis, in shares of its length.
typedef struct {
    int32_t tile, step;
    float next_edge, per_tile;
} RayAxis;

static inline RayAxis ray_axis(float from, float to) {
    const float length = to - from;
    RayAxis axis = {.tile = map_tile_of(from), .step = length > 0 ? 1 : -1, .next_edge = 2};
    if (map_tile_of(to) != axis.tile) {
        const int32_t edge = (axis.tile + (length > 0)) * TILE_PX;
        axis.next_edge = ((float)edge - from) / length;
        axis.per_tile = TILE_PX / max_float(fabsf(length), 1);
    }
    return axis;
}

WallHit map_raycast(const Map *map, Vec2 from, Vec2 to) {
    if (map_is_short_and_clear(map, from, to)) {
        return (WallHit){.share = 1};
    }
    RayAxis x = ray_axis(from.x, to.x);
    RayAxis y = ray_axis(from.y, to.y);
    bool across_x = false;
    float share = 0;
    while (!map_is_wall(map, x.tile, y.tile)) {
        across_x = x.next_edge < y.next_edge;
        share = min_float(x.next_edge, y.next_edge);
        if (share > 1) {
            return (WallHit){.share = 1};
        }
        // Which way it steps is a coin toss to the processor, so there is no branch on it.
        x.tile += x.step * across_x;
        y.tile += y.step * !across_x;
        x.next_edge += x.per_tile * (float)across_x;
        y.next_edge += y.per_tile * (float)!across_x;
    }
    return (WallHit){true, across_x, share};
}

// Walls up the open area around `start`, listing its tiles in `found`. Returns how many.
static uint32_t fill_area(Map *map, Tile start, Tile *found) {
    static const int32_t steps[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    uint32_t count = 0;
    found[count++] = start;
    map_set_wall(map, start.x, start.y);
    for (uint32_t next = 0; next < count; next++) {
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            const int32_t x = found[next].x + steps[i][0];
            const int32_t y = found[next].y + steps[i][1];
            if (!map_is_wall(map, x, y)) {
                map_set_wall(map, x, y);
                found[count++] = (Tile){(uint16_t)x, (uint16_t)y};
            }
        }
    }
    return count;
}

uint32_t map_find_floor(const Map *map, Tile **tiles) {
    Map unvisited = map_clone(map);
    Tile *found = memory_alloc((size_t)map->width * (size_t)map->height, sizeof *found);
    uint32_t used = 0;
    uint32_t largest_start = 0;
    uint32_t largest_size = 0;
    const bool has_spawn = map->spawn_count > 0;
    if (has_spawn) {
        largest_size = fill_area(&unvisited, map->spawns[0], found);
    }
    for (uint16_t y = 0; y < map->height && !has_spawn; y++) {
        for (uint16_t x = 0; x < map->width; x++) {
            const uint32_t size = map_is_wall(&unvisited, x, y)
                                      ? 0
                                      : fill_area(&unvisited, (Tile){x, y}, found + used);
            if (size > largest_size) {
                largest_start = used;
                largest_size = size;
            }
            used += size;
        }
    }
    map_destroy(&unvisited);

    uint32_t count = 0;
    for (uint32_t i = largest_start; i < largest_start + largest_size; i++) {
        if (!map->side_view || map_is_wall(map, found[i].x, found[i].y + 1)) {
            found[count++] = found[i];
        }
    }
    *tiles = found;
    return count;
}
