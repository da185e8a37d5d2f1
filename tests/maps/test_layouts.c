// The built-in maps are fair, and a tank can get from anywhere on them to anywhere else.
#include "base/memory.h"
#include "server/maps/catalog.h"
#include "sim/motion/arena.h"
#include "tests/support/test.h"

static Arena load(size_t index) {
    Map map;
    Error error;
    require(catalog_load(catalog_at(index)->name, 0, 0, &map, &error));
    const Rules rules = rules_preset(DIFFICULTY_NORMAL);
    return arena_create(MODE_DEATHMATCH, &rules, map);
}

static bool has_spawn(const Map *map, int32_t x, int32_t y) {
    for (uint32_t i = 0; i < map->spawn_count; i++) {
        if (map->spawns[i].x == x && map->spawns[i].y == y) {
            return true;
        }
    }
    return false;
}

TEST(versus_maps_are_the_same_from_either_end) {
    for (size_t i = 0; i < catalog_count(); i++) {
        Arena arena = load(i);
        const Map *map = &arena.map;
        assert_true(map->spawn_count >= 8);
        for (int32_t at = 0; !catalog_at(i)->suits[MODE_COOP] && at < map->width * map->height;
             at++) {
            const int32_t x = at % map->width;
            const int32_t y = at / map->width;
            const int32_t far_x = map->width - 1 - x;
            const int32_t far_y = map->side_view ? y : map->height - 1 - y;
            assert_int_equal(map_is_wall(map, x, y), map_is_wall(map, far_x, far_y));
            assert_int_equal(has_spawn(map, x, y), has_spawn(map, far_x, far_y));
        }
        arena_destroy(&arena);
    }
}

// From above: the top left of four open tiles. From the side: a tile to stand on.
static bool is_place(const Map *map, int32_t x, int32_t y) {
    if (map->side_view) {
        return !map_is_wall(map, x, y) && map_is_wall(map, x, y + 1);
    }
    return !map_is_wall(map, x, y) && !map_is_wall(map, x + 1, y) && !map_is_wall(map, x, y + 1) &&
           !map_is_wall(map, x + 1, y + 1);
}

typedef struct {
    const Arena *arena;
    bool *reached;
    Tile *queue;
    size_t count;
} Search;

static void reach(Search *search, int32_t x, int32_t y) {
    const Map *map = &search->arena->map;
    if (is_place(map, x, y) && !search->reached[y * map->width + x]) {
        search->reached[y * map->width + x] = true;
        search->queue[search->count++] = (Tile){(uint16_t)x, (uint16_t)y};
    }
}

// A held jump from rest, steering one way from `steer_tick` on: nothing that takes skill.
static void leap(Search *search, Tile from, float direction, int32_t steer_tick) {
    const Arena *arena = search->arena;
    DriveState tank = {.position = map_tile_centre(from)};
    tank.position.y += TILE_PX / 2.0F - DRIVE_HALF_PX;
    for (int32_t tick = 0; tick < 180; tick++) {
        const Vec2 stick = {tick >= steer_tick ? direction : 0, 0};
        tank = drive_step(tank, &arena->drive, &arena->map, stick, steer_tick >= 0 && tick < 3);
        if (tank.air_ticks == 0) {
            reach(search, map_tile_of(tank.position.x), map_tile_of(tank.position.y));
        }
    }
}

static void explore(Search *search, Tile from) {
    if (search->arena->map.side_view) {
        for (int32_t steer_tick = -1; steer_tick < 20; steer_tick += 5) { // -1 is no jump
            leap(search, from, -1, steer_tick);
            leap(search, from, 1, steer_tick);
        }
    } else {
        reach(search, from.x - 1, from.y);
        reach(search, from.x + 1, from.y);
        reach(search, from.x, from.y - 1);
        reach(search, from.x, from.y + 1);
    }
}

static void assert_reaches_every_place(const Arena *arena, Tile start) {
    const Map *map = &arena->map;
    const size_t tiles = (size_t)map->width * (size_t)map->height;
    Search search = {arena, memory_alloc(tiles, sizeof(bool)), memory_alloc(tiles, sizeof(Tile)),
                     0};
    reach(&search, start.x, start.y);
    for (size_t next = 0; next < search.count; next++) {
        explore(&search, search.queue[next]);
    }
    for (int32_t at = 0; at < map->width * map->height; at++) {
        if (is_place(map, at % map->width, at / map->width) && !search.reached[at]) {
            fail_msg("%s: no way from (%d, %d) to (%d, %d)", map->name, start.x, start.y,
                     at % map->width, at / map->width);
        }
    }
    free(search.reached);
    free(search.queue);
}

static void assert_no_narrow_gap(const Map *map) {
    for (int32_t at = 0; at < map->width * map->height; at++) {
        const int32_t x = at % map->width;
        const int32_t y = at / map->width;
        if (!map_is_wall(map, x, y) && !is_place(map, x, y) && !is_place(map, x - 1, y) &&
            !is_place(map, x, y - 1) && !is_place(map, x - 1, y - 1)) {
            fail_msg("%s: (%d, %d) is in a gap of one tile", map->name, x, y);
        }
    }
}

TEST(every_place_can_be_reached_by_wide_lanes_or_plain_jumps) {
    for (size_t i = 0; i < catalog_count(); i++) {
        Arena arena = load(i);
        const Map *map = &arena.map;
        assert_reaches_every_place(&arena, map->spawns[0]);
        if (!map->side_view) {
            assert_no_narrow_gap(map);
        }
        // A fall cannot always be undone, so from the side every start has to be tried.
        for (int32_t at = 0; map->side_view && at < map->width * map->height; at++) {
            const Tile start = {(uint16_t)(at % map->width), (uint16_t)(at / map->width)};
            if (is_place(map, start.x, start.y) && !is_place(map, start.x - 1, start.y)) {
                assert_reaches_every_place(&arena, start);
            }
        }
        arena_destroy(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versus_maps_are_the_same_from_either_end),
        cmocka_unit_test(every_place_can_be_reached_by_wide_lanes_or_plain_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
