#include "server/maps/walls.h"

#include <stdlib.h>
#include <string.h>

#include "server/maps/allocation.h"
#include "server/maps/layer_painter.h"
#include "server/maps/wall_names.h"

bool walls_check_size(int32_t width, int32_t height, Error *error) {
    if (width > MAP_MAX_SIDE || height > MAP_MAX_SIDE) {
        return error_set(error, "%dx%d tiles is too large; the limit is %dx%d", width, height,
                         MAP_MAX_SIDE, MAP_MAX_SIDE);
    }
    if (width < MAP_MIN_WIDTH || height < MAP_MIN_HEIGHT) {
        return error_set(error, "%dx%d tiles is too small; the least is %dx%d", width, height,
                         MAP_MIN_WIDTH, MAP_MIN_HEIGHT);
    }
    return true;
}

static bool is_infinite(const TiledFile *file) {
    return json_is_true(json_object_get(file->document, "infinite")) ||
           document_says(file->document, "infinite", "1");
}

static LayerPainter make_painter(const TiledFile *file, MapPlacement placement, Map *map) {
    return (LayerPainter){.canvas = {.map = map, .range = placement.range},
                          .tilesets = &file->tilesets,
                          .is_infinite = is_infinite(file),
                          .origin_px = placement.offset_px};
}

static bool measure_fixed(const json_t *document, CellRange *range, Error *error) {
    return document_integer(document, "width", 1, INT32_MAX, &range->right, error) &&
           document_integer(document, "height", 1, INT32_MAX, &range->bottom, error) &&
           walls_check_size(range->right, range->bottom, error);
}

// The cells of every tile layer count, so that painted ground can reach beyond the last wall.
static bool measure_infinite(const TiledFile *file, MapPlacement *placement, Error *error) {
    placement->range = (CellRange){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    LayerPainter painter = make_painter(file, *placement, NULL);
    for (size_t i = 0; i < file->layers.count; i++) {
        TiledLayer layer = file->layers.layers[i];
        if (layer.kind == TILED_TILES && layer.filter != TAKE_ALL) {
            layer.filter = TAKE_ALL;
            layer.offset_px = placement->offset_px;
        }
        if (!layer_paint(&painter, &layer, layer.filter, error)) {
            return false;
        }
    }
    const CellRange range = painter.canvas.range;
    placement->range = range;
    if (range.left > range.right) {
        return error_set(error, "it is an infinite map with nothing drawn");
    }
    return walls_check_size(range.right - range.left, range.bottom - range.top, error) ||
           error_prefix(error, "what is drawn runs from tile (%d, %d) to (%d, %d), and ",
                        range.left, range.top, range.right - 1, range.bottom - 1);
}

static bool is_wholly_taken_tile_layer(const TiledLayer *layer) {
    return layer->kind == TILED_TILES && layer->filter == TAKE_ALL;
}

// In place of map_create, which ends the program when memory is short.
static bool create_open_map(CellRange range, Map *map) {
    *map = (Map){.width = range.right - range.left, .height = range.bottom - range.top};
    map->walls = allocation_try(map_wall_bytes(map), 1);
    return map->walls != NULL;
}

bool walls_read(const TiledFile *file, Map *map, MapPlacement *placement, MapWarnings *warnings,
                Error *error) {
    *placement = (MapPlacement){0};
    for (size_t i = file->layers.count; i-- > 0;) {
        if (is_wholly_taken_tile_layer(&file->layers.layers[i])) {
            placement->offset_px = file->layers.layers[i].offset_px;
        }
    }
    if (!(is_infinite(file) ? measure_infinite(file, placement, error)
                            : measure_fixed(file->document, &placement->range, error)) ||
        !create_open_map(placement->range, map)) {
        return false;
    }
    LayerPainter painter = make_painter(file, *placement, map);
    for (size_t i = 0; i < file->layers.count; i++) {
        const TiledLayer *layer = &file->layers.layers[i];
        painter.sizeless_objects = 0;
        if (!layer_paint(&painter, layer, layer->filter, error)) {
            return false;
        }
        if (painter.sizeless_objects > 0) {
            map_warn(warnings,
                     "layer '%.40s': %u of its walls are ignored, since they have no size; give "
                     "them one, or detach them from their template",
                     document_text(layer->node, "name"), painter.sizeless_objects);
        }
    }
    placement->has_shapes = painter.canvas.has_shapes;
    return true;
}

void walls_warn_of_open_tiles(const TiledFile *file, const TiledLayer *layer, const Map *map,
                              MapPlacement placement, MapWarnings *warnings) {
    Map solid;
    Error ignored;
    LayerPainter painter = make_painter(file, placement, &solid);
    if (create_open_map(placement.range, &solid) &&
        layer_paint(&painter, layer, TAKE_MARKED, &ignored) && painter.canvas.walls_added > 0 &&
        painter.canvas.walls_added < map_wall_count(map)) {
        map_warn(warnings,
                 "layer '%.40s': all %u of its tiles are walls, though its tileset makes only %u "
                 "solid; to follow the tileset, add an empty tile layer named 'walls'",
                 document_text(layer->node, "name"), map_wall_count(map),
                 painter.canvas.walls_added);
    }
    map_destroy(&solid);
}

static void warn_of_layer(LayerPainter *painter, const TiledLayer *layer, MapWarnings *warnings) {
    const bool looks_solid = layer->is_marked || wall_names_mention(layer->node);
    if (!looks_solid && layer->kind == TILED_TILES && layer->filter == TAKE_MARKED) {
        return; // its solid tiles are walls already
    }
    Error cause = {0};
    painter->canvas.walls_added = 0;
    if (!layer_paint(painter, layer, looks_solid ? TAKE_ALL : TAKE_LIKELY, &cause)) {
        map_warn(warnings, "%s; whatever walls it holds are ignored", cause.message);
    } else if (painter->canvas.walls_added > 0) {
        map_warn(warnings,
                 "layer '%.40s': what looks like walls on %u open tiles is ignored; to use it, "
                 "list every layer of walls in the map property 'walls'",
                 document_text(layer->node, "name"), painter->canvas.walls_added);
    }
}

void walls_warn_of_ignored(const TiledFile *file, const Map *map, MapPlacement placement,
                           MapWarnings *warnings) {
    Map with_more;
    if (!create_open_map(placement.range, &with_more)) {
        return;
    }
    memcpy(with_more.walls, map->walls, map_wall_bytes(map));
    LayerPainter painter = make_painter(file, placement, &with_more);
    for (size_t i = 0; i < file->layers.count && !canvas_is_spent(&painter.canvas); i++) {
        if (file->layers.layers[i].filter != TAKE_ALL) {
            warn_of_layer(&painter, &file->layers.layers[i], warnings);
        }
    }
    map_destroy(&with_more);
}
