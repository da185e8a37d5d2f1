#include "server/maps/tiled.h"

#include <stdlib.h>

#include "server/maps/spawns.h"

static bool check_kind(const json_t *document, Error *error) {
    if (document_says(document, "type", "tileset")) {
        return error_set(error, "this is a tileset, not a map");
    }
    const char *orientation = document_text(document, "orientation");
    if (orientation[0] == '\0') {
        return error_set(error, "this is not a Tiled map: it has no orientation");
    }
    return document_says(document, "orientation", "orthogonal") ||
           error_set(error, "the map is %.40s, and only orthogonal maps can be played",
                     orientation);
}

static bool take_view(const json_t *node, const char *key, Map *map, Error *error) {
    map->side_view = document_says(node, key, "side");
    return map->side_view || document_says(node, key, "top") ||
           error_set(error, "the property 'view' must be the text top or side, not '%.40s'",
                     document_text(node, key));
}

static bool read_view(const json_t *document, Map *map, Error *error) {
    const json_t *properties = json_object_get(document, "properties");
    if (json_object_get(properties, "view") != NULL) {
        return take_view(properties, "view", map, error); // JSON from before Tiled 1.2
    }
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        if (document_says(property, "name", "view")) {
            return take_view(property, "value", map, error);
        }
    }
    return true;
}

static bool check_floor(const Map *map, Error *error) {
    Tile *floor = NULL;
    const uint32_t count = map_find_floor(map, &floor);
    free(floor);
    return count > 0 || error_set(error, "it has no open floor; erase some of the walls");
}

bool tiled_read(const char *name, const void *bytes, size_t size, Map *map, Error *error) {
    *map = (Map){0};
    MapPlacement placement;
    json_t *document = document_parse(bytes, size, error);
    const bool playable = document != NULL && check_kind(document, error) &&
                          walls_read(document, name, map, &placement, error) &&
                          read_view(document, map, error) && check_floor(map, error) &&
                          spawns_read(document, placement, map, error);
    json_decref(document);
    if (!playable) {
        map_destroy(map);
    }
    return playable;
}
