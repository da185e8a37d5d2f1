#include "server/maps/playability.h"

#include <stdlib.h>

#include "base/memory.h"
#include "sim/content/body_spec.h"

// A space is a pocket if it has fewer tiles than this, and under a quarter of the largest area's.
enum { POCKET_TILES = 100, CRAMPED_TILES = 20 };

static const int32_t steps[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

// Open tiles that are connected.
typedef struct {
    Tile first;
    uint32_t tiles, spawns;
} Area;

typedef struct {
    uint32_t *of_tile; // an index into `list`, whose entry 0 stands for the walls
    Area *list;
    uint32_t count, largest_tiles;
} Areas;

static size_t index_of(const Map *map, int32_t x, int32_t y) {
    return (size_t)y * (size_t)map->width + (size_t)x;
}

static size_t tile_count(const Map *map) {
    return index_of(map, 0, map->height);
}

static void add_area(const Map *map, Areas *areas, Tile start, Tile *queue) {
    uint32_t count = 0;
    queue[count++] = start;
    areas->of_tile[index_of(map, start.x, start.y)] = areas->count;
    for (uint32_t next = 0; next < count; next++) {
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            const int32_t x = queue[next].x + steps[i][0];
            const int32_t y = queue[next].y + steps[i][1];
            if (!map_is_wall(map, x, y) && areas->of_tile[index_of(map, x, y)] == 0) {
                areas->of_tile[index_of(map, x, y)] = areas->count;
                queue[count++] = (Tile){(uint16_t)x, (uint16_t)y};
            }
        }
    }
    areas->list[areas->count++] = (Area){start, count, 0};
    areas->largest_tiles = max_uint(areas->largest_tiles, count);
}

static Area *area_at(const Map *map, const Areas *areas, Tile tile) {
    return &areas->list[areas->of_tile[index_of(map, tile.x, tile.y)]];
}

static Areas find_areas(const Map *map) {
    // A chequerboard has the most.
    Areas areas = {memory_alloc(tile_count(map), sizeof(uint32_t)),
                   memory_alloc(tile_count(map) / 2 + 2, sizeof(Area)), 1, 0};
    Tile *queue = memory_reserve(tile_count(map), sizeof *queue);
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            if (!map_is_wall(map, x, y) && areas.of_tile[index_of(map, x, y)] == 0) {
                add_area(map, &areas, (Tile){(uint16_t)x, (uint16_t)y}, queue);
            }
        }
    }
    free(queue);
    for (uint32_t i = 0; i < map->spawn_count; i++) {
        area_at(map, &areas, map->spawns[i])->spawns++;
    }
    return areas;
}

static bool is_pocket(const Areas *areas, uint32_t tiles) {
    return tiles < POCKET_TILES && 4 * tiles < areas->largest_tiles;
}

// Spawns count ahead of size, since the space round a walled arena may be larger than the arena.
static const Area *choose_main_area(const Areas *areas) {
    const Area *best = &areas->list[0];
    for (uint32_t i = 1; i < areas->count; i++) {
        const Area *area = &areas->list[i];
        if (!is_pocket(areas, area->tiles) &&
            (area->spawns != best->spawns ? area->spawns > best->spawns
                                          : area->tiles > best->tiles)) {
            best = area;
        }
    }
    return best;
}

// The tiles that a tank might reach from the side, if it could steer any distance in the air.
typedef struct {
    const Map *map;
    int32_t jump_tiles;
    Tile tiles[POCKET_TILES];
    int32_t rise_left[POCKET_TILES];
    uint32_t count;
} Climb;

// Whether that is news.
static bool climb_to(Climb *climb, int32_t x, int32_t y, int32_t rise_left) {
    if (rise_left < 0 || climb->count == POCKET_TILES || map_is_wall(climb->map, x, y)) {
        return false;
    }
    rise_left = map_is_wall(climb->map, x, y + 1) ? climb->jump_tiles : rise_left;
    uint32_t at = 0;
    while (at < climb->count && (climb->tiles[at].x != x || climb->tiles[at].y != y)) {
        at++;
    }
    if (at < climb->count && climb->rise_left[at] >= rise_left) {
        return false;
    }
    climb->count += at == climb->count;
    climb->tiles[at] = (Tile){(uint16_t)x, (uint16_t)y};
    climb->rise_left[at] = rise_left;
    return true;
}

// Stops counting at POCKET_TILES.
static uint32_t count_reachable(const Map *map, const Rules *rules, Tile start) {
    // A held jump keeps its speed for the coyote ticks, and then flies a parabola.
    const float jump_px =
        rules->jump * (float)rules->coyote_ticks + rules->jump * rules->jump / (2 * rules->gravity);
    Climb climb = {.map = map, .jump_tiles = map_tile_of(jump_px)};
    for (bool grew = climb_to(&climb, start.x, start.y, 0); grew;) {
        grew = false;
        for (uint32_t i = 0; i < climb.count; i++) {
            const Tile from = climb.tiles[i];
            grew |= climb_to(&climb, from.x - 1, from.y, climb.rise_left[i]);
            grew |= climb_to(&climb, from.x + 1, from.y, climb.rise_left[i]);
            grew |= climb_to(&climb, from.x, from.y - 1, climb.rise_left[i] - 1);
            grew |= climb_to(&climb, from.x, from.y + 1, 0);
        }
    }
    return climb.count;
}

static void drop_bad_spawns(Map *map, const Rules *rules, const Areas *areas, const Area *main_area,
                            MapWarnings *warnings) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < map->spawn_count; i++) {
        const Tile spawn = map->spawns[i];
        const bool is_cut_off = area_at(map, areas, spawn) != main_area;
        if (is_cut_off ||
            (map->side_view && is_pocket(areas, count_reachable(map, rules, spawn)))) {
            map_warn(warnings, "the spawn at tile (%d, %d) is %s, so nobody starts there",
                     spawn.x + warnings->left, spawn.y + warnings->top,
                     is_cut_off ? "cut off from the main area"
                                : "in a pit too deep to jump out of");
        } else {
            map->spawn_teams[kept] = map->spawn_teams[i];
            map->spawns[kept++] = spawn;
        }
    }
    map->spawn_count = kept;
}

// Returns how many are kept.
static uint32_t drop_cut_off(const Map *map, const Areas *areas, const Area *main_area,
                             Landmark *landmarks, uint32_t count, const char *what,
                             MapWarnings *warnings) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Tile tile = landmarks[i].tile;
        if (area_at(map, areas, tile) == main_area) {
            landmarks[kept++] = landmarks[i];
        } else {
            map_warn(warnings,
                     "the %s at tile (%d, %d) is cut off from the main area, so it is left out",
                     what, tile.x + warnings->left, tile.y + warnings->top);
        }
    }
    return kept;
}

static void warn_of_unused_areas(const Areas *areas, const Area *main_area, MapWarnings *warnings) {
    for (uint32_t i = 1; i < areas->count; i++) {
        const Area *area = &areas->list[i];
        if (area != main_area && area->tiles >= CRAMPED_TILES &&
            4 * area->tiles >= main_area->tiles) {
            map_warn(warnings,
                     "the %u open tiles from tile (%d, %d) are cut off from the largest area, so "
                     "nobody plays there; add spawns to choose the area",
                     area->tiles, area->first.x + warnings->left, area->first.y + warnings->top);
        }
    }
}

static void adapt_for_tanks(Map *map, const Rules *rules, MapWarnings *warnings) {
    const Areas areas = find_areas(map);
    const Area *main_area = choose_main_area(&areas);
    drop_bad_spawns(map, rules, &areas, main_area, warnings);
    map->flag_count =
        drop_cut_off(map, &areas, main_area, map->flags, map->flag_count, "flag", warnings);
    map->zone_count =
        drop_cut_off(map, &areas, main_area, map->zones, map->zone_count, "zone", warnings);
    if (main_area->spawns == 0) {
        warn_of_unused_areas(&areas, main_area, warnings);
    }
    if (main_area->tiles < CRAMPED_TILES) {
        map_warn(warnings, "the area in play has only %u open tiles", main_area->tiles);
    }
    if (map->spawn_count == 1) {
        map_warn(warnings,
                 "everyone starts at tile (%d, %d); add more spawns, or none to let the game pick",
                 map->spawns[0].x + warnings->left, map->spawns[0].y + warnings->top);
    }
    if (map_wall_count(map) == 0) {
        map_warn(warnings, "it has no walls");
    }
    free(areas.of_tile);
    free(areas.list);
}

static bool has_room_for_enemies(const Map *map) {
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            if (!map_is_wall(map, x, y) && !map_is_wall(map, x + 1, y) &&
                !map_is_wall(map, x, y + 1) && !map_is_wall(map, x + 1, y + 1)) {
                return true;
            }
        }
    }
    return false;
}

void playability_adapt(Map *map, Mode mode, const Rules *rules, MapWarnings *warnings) {
    if (body_drives(mode_specs[mode].vehicle)) {
        adapt_for_tanks(map, rules, warnings);
    } else if (!has_room_for_enemies(map)) { // planes fly over walls, so no spawn is a bad one
        map_warn(warnings, "no lane is two tiles wide, so enemy tanks have no room to arrive");
    }
}
