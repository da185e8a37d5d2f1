#include "server/maps/spawns.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/file.h"
#include "server/maps/allocation.h"

typedef struct {
    const Tilesets *tilesets;
    MapPlacement placement;
    Map *map;
    MapWarnings *warnings;
    const char *near_miss; // the first name or class that has "spawn" in it, of what is no spawn
} SpawnReader;

bool spawns_include(const Tilesets *tilesets, const json_t *object) {
    if (document_says(object, "name", "spawn") || document_has_class(object, "spawn")) {
        return true;
    }
    if (document_is_classed(object)) {
        return false;
    }
    // No other file is ever opened, so a template is known only by its file's name.
    const char *template_name = path_last_part(document_text(object, "template"));
    const TileInfo *tile = tilesets_find(tilesets, tilesets_object_tile(object));
    return text_starts_match(template_name, "spawn.", strlen("spawn.")) ||
           (tile != NULL && tile->is_spawn);
}

static bool find_centre(const Tilesets *tilesets, const json_t *object, TiledPoint *centre_px,
                        Error *error) {
    TiledBox frame_px;
    if (!tilesets_object_frame(tilesets, object, false, &frame_px, error)) {
        return false;
    }
    *centre_px = tiled_box_centre(frame_px);
    if (!outline_place(object, (Outline){.points = centre_px, .count = 1}, error)) {
        return false;
    }
    Outline outline = {0};
    Error ignored; // with damaged points, its position is still a fair place
    if (outline_has_points(object) && outline_read(object, frame_px, &outline, &ignored) &&
        outline.count > 0) {
        *centre_px = tiled_box_centre(outline_bounds(outline));
    }
    free(outline.points);
    return true;
}

static bool add_spawn(const SpawnReader *reader, const TiledLayer *layer, const json_t *object,
                      Error *error) {
    TiledPoint px = {0};
    if (!find_centre(reader->tilesets, object, &px, error)) {
        return error_prefix(error, "a spawn's ");
    }
    const MapPlacement placement = reader->placement;
    const TiledPoint cell_px = reader->tilesets->cell_px;
    // Messages give the cell as Tiled's status bar shows it.
    const TiledPoint cell = {
        floor((px.x + layer->offset_px.x - placement.offset_px.x) / cell_px.x),
        floor((px.y + layer->offset_px.y - placement.offset_px.y) / cell_px.y)};
    const double x = cell.x - placement.range.left;
    const double y = cell.y - placement.range.top;
    const bool is_inside = x >= 0 && x < reader->map->width && y >= 0 && y < reader->map->height;
    if (is_inside && !map_is_wall(reader->map, (int32_t)x, (int32_t)y)) {
        return map_add_spawn(reader->map, (Tile){(uint16_t)x, (uint16_t)y}) ||
               error_set(error, "it has too many spawns; the limit is %d", MAP_MAX_SPAWNS);
    }
    error_set(error, "the spawn at tile (%.9g, %.9g) is %s", cell.x, cell.y,
              is_inside ? "in a wall" : "outside the map");
    const bool is_rounded = (is_inside && placement.has_shapes) || outline_has_points(object) ||
                            tilesets_move_object(reader->tilesets, object);
    if (is_rounded) {
        map_warn(reader->warnings, "%s, so nobody starts there", error->message);
    }
    return is_rounded;
}

static void note_near_miss(SpawnReader *reader, const json_t *node) {
    static const char *const keys[] = {"name", "class", "type"};
    for (size_t i = 0; i < COUNT_OF(keys) && reader->near_miss == NULL; i++) {
        if (text_contains(document_text(node, keys[i]), "spawn")) {
            reader->near_miss = document_text(node, keys[i]);
        }
    }
}

static bool read_layer(SpawnReader *reader, const TiledLayer *layer, Error *error) {
    const json_t *objects = json_object_get(layer->node, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *object = json_array_get(objects, i);
        if (!spawns_include(reader->tilesets, object)) {
            note_near_miss(reader, object);
            if (i == 0) {
                note_near_miss(reader, layer->node);
            }
        } else if (!add_spawn(reader, layer, object, error)) {
            return false;
        }
    }
    return true;
}

bool spawns_read(const TiledFile *file, MapPlacement placement, Map *map, MapWarnings *warnings,
                 Error *error) {
    SpawnReader reader = {&file->tilesets, placement, map, warnings, NULL};
    // Left to itself, map_add_spawn ends the program when memory is short.
    map->spawns = allocation_try(MAP_MAX_SPAWNS, sizeof *map->spawns);
    bool done = map->spawns != NULL;
    for (size_t i = 0; done && i < file->layers.count; i++) {
        const TiledLayer *layer = &file->layers.layers[i];
        done = layer->kind != TILED_OBJECTS || read_layer(&reader, layer, error);
    }
    if (done && map->spawn_count == 0 && reader.near_miss != NULL) {
        map_warn(warnings,
                 "'%.40s' is ignored, and the game picks where players start; a spawn is an object "
                 "whose name or class is just 'spawn'",
                 reader.near_miss);
    }
    return done;
}
