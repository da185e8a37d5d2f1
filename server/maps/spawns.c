#include "server/maps/spawns.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "server/maps/cells.h"
#include "server/maps/tiled_limits.h"

typedef struct {
    const json_t *tilesets;
    json_t *spawn_tiles; // a set of tile numbers, whose class their objects inherit
    int32_t tile_width_px, tile_height_px;
    MapPlacement placement;
    Map *map;
} SpawnReader;

typedef struct {
    char text[32];
} TileKey;

static TileKey tile_key(int64_t tile) {
    TileKey key;
    snprintf(key.text, sizeof key.text, "%lld", (long long)tile);
    return key;
}

// A tile's number without its flip bits; 0 if the field is absent or is not one.
static int64_t tile_number(const json_t *node, const char *key) {
    double number = 0;
    Error ignored;
    const bool valid = document_number(node, key, &number, &ignored);
    return valid && number >= 0 && number <= UINT32_MAX ? (int64_t)number & TILE_NUMBER_MASK : 0;
}

// Tiled 1.9 wrote "class" where the versions before and after it write "type".
static bool is_classed_spawn(const json_t *node) {
    return document_says(node, "type", "spawn") || document_says(node, "class", "spawn");
}

static json_t *find_spawn_tiles(const json_t *tilesets) {
    json_t *found = json_object();
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        const json_t *tileset = json_array_get(tilesets, i);
        const json_t *tiles = json_object_get(tileset, "tiles");
        const int64_t first = tile_number(tileset, "firstgid");
        for (size_t j = 0; j < json_array_size(tiles); j++) {
            const json_t *tile = json_array_get(tiles, j);
            if (is_classed_spawn(tile)) {
                json_object_set_new(found, tile_key(first + tile_number(tile, "id")).text,
                                    json_true());
            }
        }
    }
    return found;
}

static bool is_spawn(const SpawnReader *reader, const json_t *object) {
    if (document_says(object, "name", "spawn") || is_classed_spawn(object)) {
        return true;
    }
    if (!document_says(object, "type", "") || !document_says(object, "class", "")) {
        return false;
    }
    // No other file is ever opened, so a template is known only by its file's name.
    const char *template_name = basename(document_text(object, "template"));
    const int64_t tile = tile_number(object, "gid");
    return strncasecmp(template_name, "spawn.", strlen("spawn.")) == 0 ||
           (tile != 0 && json_object_get(reader->spawn_tiles, tile_key(tile).text) != NULL);
}

// The point of an object that its x and y give, as shares of its size.
static TiledPoint find_anchor(const SpawnReader *reader, const json_t *object) {
    const int64_t tile = tile_number(object, "gid");
    if (tile == 0) {
        return (TiledPoint){0, 0};
    }
    const char *alignment = "";
    for (size_t i = 0; i < json_array_size(reader->tilesets); i++) {
        const json_t *tileset = json_array_get(reader->tilesets, i);
        if (tile_number(tileset, "firstgid") <= tile) {
            alignment = document_text(tileset, "objectalignment");
        }
    }
    if (alignment[0] == '\0' || strcmp(alignment, "unspecified") == 0) {
        alignment = "bottomleft";
    }
    return (TiledPoint){
        0.5 * (1 + (strstr(alignment, "right") != NULL) - (strstr(alignment, "left") != NULL)),
        0.5 * (1 + (strstr(alignment, "bottom") != NULL) - (strstr(alignment, "top") != NULL))};
}

static bool find_centre(const SpawnReader *reader, const json_t *object, TiledPoint *centre_px,
                        Error *error) {
    TiledPoint size = {0};
    double rotation_degrees = 0;
    if (!document_number(object, "x", &centre_px->x, error) ||
        !document_number(object, "y", &centre_px->y, error) ||
        !document_number(object, "width", &size.x, error) ||
        !document_number(object, "height", &size.y, error) ||
        !document_number(object, "rotation", &rotation_degrees, error)) {
        return error_prefix(error, "a spawn's ");
    }
    const TiledPoint anchor = find_anchor(reader, object);
    const TiledPoint arm = {(0.5 - anchor.x) * size.x, (0.5 - anchor.y) * size.y};
    const double rotation_rad = rotation_degrees * M_PI / 180;
    centre_px->x += arm.x * cos(rotation_rad) - arm.y * sin(rotation_rad);
    centre_px->y += arm.x * sin(rotation_rad) + arm.y * cos(rotation_rad);
    return true;
}

static bool add_spawn(const SpawnReader *reader, const TiledLayer *layer, const json_t *object,
                      Error *error) {
    TiledPoint px = {0};
    if (!find_centre(reader, object, &px, error)) {
        return false;
    }
    const MapPlacement placement = reader->placement;
    // Errors give the cell as Tiled's status bar shows it.
    const TiledPoint cell = {
        floor((px.x + layer->offset_px.x - placement.offset_px.x) / reader->tile_width_px),
        floor((px.y + layer->offset_px.y - placement.offset_px.y) / reader->tile_height_px)};
    const double x = cell.x - placement.left;
    const double y = cell.y - placement.top;
    if (!(x >= 0 && x < reader->map->width && y >= 0 && y < reader->map->height)) {
        return error_set(error, "the spawn at tile (%.9g, %.9g) is outside the map", cell.x,
                         cell.y);
    }
    const Tile tile = {(uint16_t)x, (uint16_t)y};
    if (map_is_wall(reader->map, tile.x, tile.y)) {
        return error_set(error, "the spawn at tile (%.9g, %.9g) is in a wall", cell.x, cell.y);
    }
    return map_add_spawn(reader->map, tile) ||
           error_set(error, "it has too many spawns; the limit is %d", MAP_MAX_SPAWNS);
}

static bool read_layer(const SpawnReader *reader, const TiledLayer *layer, Error *error) {
    const json_t *objects = json_object_get(layer->node, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *object = json_array_get(objects, i);
        if (is_spawn(reader, object) && !add_spawn(reader, layer, object, error)) {
            return false;
        }
    }
    return true;
}

bool spawns_read(const json_t *document, MapPlacement placement, Map *map, Error *error) {
    SpawnReader reader = {
        .tilesets = json_object_get(document, "tilesets"), .placement = placement, .map = map};
    if (json_array_size(reader.tilesets) > TILED_MAX_TILESETS) {
        return error_set(error, "it has too many tilesets; the limit is %d", TILED_MAX_TILESETS);
    }
    const int32_t far = TILED_MAX_COORDINATE;
    if (!document_integer(document, "tilewidth", 1, far, &reader.tile_width_px, error) ||
        !document_integer(document, "tileheight", 1, far, &reader.tile_height_px, error)) {
        return false;
    }
    reader.spawn_tiles = find_spawn_tiles(reader.tilesets);
    TiledLayers list;
    bool done = layers_list(document, "objectgroup", &list, error);
    for (size_t i = 0; done && i < list.count; i++) {
        done = read_layer(&reader, &list.layers[i], error);
    }
    free(list.layers);
    json_decref(reader.spawn_tiles);
    return done;
}
