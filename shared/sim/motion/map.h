// map.h: a grid of wall tiles, solid beyond its edge.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/vec2.h"
#include "sim/content/kinds.h"
#include "sim/content/map_theme.h"

enum {
    TILE_PX = 32,
    MAP_MIN_WIDTH = 20,
    MAP_MIN_HEIGHT = 12,
    MAP_MAX_SIDE = 1024,
    MAP_NAME_BYTES = 64,
    MAP_MAX_SPAWNS = 4096,
    MAP_MAX_ZONES = 25,
    VIEW_WIDTH_PX = 1280,
    VIEW_HEIGHT_PX = 720,
};

typedef struct {
    uint16_t x, y;
} Tile;

// A flag's home, or a zone and who holds it at the start.
typedef struct {
    Tile tile;
    Team team;
} Landmark;

typedef struct {
    char name[MAP_NAME_BYTES];
    int32_t width, height; // in tiles
    bool side_view;
    MapTheme theme;
    uint8_t *walls; // a bit per tile, row after row

    // The game places what is missing of these. Clients are not sent them.
    Tile *spawns;
    uint8_t *spawn_teams; // a Team for each; TEAM_NONE is anyone's
    uint32_t spawn_count, flag_count, zone_count;
    Landmark flags[2], zones[MAP_MAX_ZONES];
} Map;

// An open map. The size must be within the limits above.
Map map_create(const char *name, int32_t width, int32_t height);
Map map_clone(const Map *map);
// Safe on a zeroed map, and leaves one.
void map_destroy(Map *map);

void map_set_wall(Map *map, int32_t x, int32_t y);
// False if the map already has MAP_MAX_SPAWNS.
bool map_add_spawn(Map *map, Tile tile);
size_t map_wall_bytes(const Map *map);
uint32_t map_wall_count(const Map *map);

static inline bool map_is_wall(const Map *map, int32_t x, int32_t y) {
    if ((uint32_t)x >= (uint32_t)map->width || (uint32_t)y >= (uint32_t)map->height) {
        return true;
    }
    const uint32_t bit = (uint32_t)(y * map->width + x);
    return ((map->walls[bit / 8] >> (bit % 8)) & 1) != 0;
}

static inline int32_t map_tile_of(float px) {
    return floor_to_int(px / TILE_PX);
}

// Most rays are one tick of a shot's flight, nowhere near a wall. False says nothing.
static inline bool map_is_short_and_clear(const Map *map, Vec2 from, Vec2 to) {
    const int32_t x[] = {map_tile_of(from.x), map_tile_of(to.x)};
    const int32_t y[] = {map_tile_of(from.y), map_tile_of(to.y)};
    return abs(x[1] - x[0]) <= 1 && abs(y[1] - y[0]) <= 1 && !map_is_wall(map, x[0], y[0]) &&
           !map_is_wall(map, x[1], y[0]) && !map_is_wall(map, x[0], y[1]) &&
           !map_is_wall(map, x[1], y[1]);
}

static inline Vec2 map_tile_centre(Tile tile) {
    return (Vec2){((float)tile.x + 0.5F) * TILE_PX, ((float)tile.y + 0.5F) * TILE_PX};
}

static inline Rect map_bounds(const Map *map) {
    return (Rect){{0, 0}, {(float)(map->width * TILE_PX), (float)(map->height * TILE_PX)}};
}

// What a player at `focus` sees: centred on them, but stopping at the map's edges.
Rect map_camera(const Map *map, Vec2 focus);

// A box that only touches a wall is not in it.
bool map_box_hits_wall(const Map *map, Rect box);

typedef struct {
    bool hit;
    bool across_x; // it met a left or right face
    float share;   // of the way covered; 1 with no hit
} WallHit;

WallHit map_raycast(const Map *map, Vec2 from, Vec2 to);

// The tiles a tank can stand on in the connected open area that has the first spawn, or with no
// spawns in the largest: all of them from above, those over a wall from the side. Returns how many;
// the caller frees *tiles.
uint32_t map_find_floor(const Map *map, Tile **tiles);
