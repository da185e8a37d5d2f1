// A Tiled file, in either format. A map that is accepted must reach a client as it is.
#include <stdlib.h>
#include <string.h>

#include "protocol/message.h"
#include "protocol/packed_map.h"
#include "server/maps/catalog.h"
#include "server/maps/playability.h"
#include "tests/fuzz/checks.h"

static void check_map(const Map *map) {
    check(map->width >= MAP_MIN_WIDTH && map->width <= MAP_MAX_SIDE);
    check(map->height >= MAP_MIN_HEIGHT && map->height <= MAP_MAX_SIDE);
    check(is_plain_line(map->name) && map->spawn_count <= MAP_MAX_SPAWNS);
    for (uint32_t i = 0; i < map->spawn_count; i++) {
        check(!map_is_wall(map, map->spawns[i].x, map->spawns[i].y));
    }
    Tile *floor = NULL;
    check(map_find_floor(map, &floor) > 0);
    free(floor);

    const PackedMap packed = packed_map_make(map);
    Map copy = map_create(map->name, map->width, map->height);
    check(packed.size <= PACKED_MAP_MAX_BYTES && packed_map_open(packed, &copy));
    check(memcmp(copy.walls, map->walls, map_wall_bytes(map)) == 0);
    map_destroy(&copy);
    free(packed.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Map map;
    MapWarnings warnings;
    Error error;
    if (catalog_parse("fuzz.tmx", data, size, &map, &warnings, &error)) {
        const Rules rules = rules_preset(DIFFICULTY_NORMAL);
        check_map(&map);
        playability_adapt(&map, MODE_DEATHMATCH, &rules, &warnings);
        check_map(&map);
        for (uint32_t i = 0; i < warnings.count; i++) {
            check(is_plain_line(warnings.lines[i]));
        }
    } else {
        check(map.walls == NULL && strncmp(error.message, "fuzz.tmx", strlen("fuzz.tmx")) == 0);
    }
    map_destroy(&map);
    return 0;
}
