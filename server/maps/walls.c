#include "server/maps/walls.h"

#include <stdlib.h>

#include "base/memory.h"
#include "server/maps/cells.h"
#include "server/maps/tiled_limits.h"

// In cells, with the right and bottom excluded.
typedef struct {
    int32_t left, top, right, bottom;
} Extent;

// One pass over drawn cells: it paints them into `map`, or with no map grows `extent` to hold them.
typedef struct {
    bool infinite;
    Extent extent;
    Map *map;
    size_t cells_read;
} Pass;

static void take_cell(Pass *pass, int32_t x, int32_t y) {
    Extent *extent = &pass->extent;
    if (pass->map == NULL) {
        *extent = (Extent){min_int(extent->left, x), min_int(extent->top, y),
                           max_int(extent->right, x + 1), max_int(extent->bottom, y + 1)};
    } else if (x >= extent->left && x < extent->right && y >= extent->top && y < extent->bottom) {
        map_set_wall(pass->map, x - extent->left, y - extent->top);
    }
}

// A block is a chunk of an infinite layer, or the whole of a fixed one.
static bool read_block(Pass *pass, const json_t *layer, const json_t *block, Error *error) {
    const int32_t far = TILED_MAX_COORDINATE;
    int32_t left = 0;
    int32_t top = 0;
    int32_t width = 0;
    int32_t height = 0;
    if (!document_integer(block, "x", -far, far, &left, error) ||
        !document_integer(block, "y", -far, far, &top, error) ||
        !document_integer(block, "width", 1, far, &width, error) ||
        !document_integer(block, "height", 1, far, &height, error)) {
        return false;
    }
    if ((int64_t)width * height > TILED_MAX_BLOCK_CELLS) {
        return error_set(error, "%dx%d cells in one piece is too large; the limit is %d cells",
                         width, height, TILED_MAX_BLOCK_CELLS);
    }
    const size_t count = (size_t)width * (size_t)height;
    pass->cells_read += count;
    if (pass->cells_read > TILED_MAX_TOTAL_CELLS) {
        return error_set(error, "the tile data is too large; the limit is %d cells in all",
                         TILED_MAX_TOTAL_CELLS);
    }
    bool *drawn = memory_alloc(count, sizeof *drawn);
    const bool decoded = cells_decode(layer, json_object_get(block, "data"), drawn, count, error);
    for (int32_t i = 0; decoded && i < width * height; i++) {
        if (drawn[i]) {
            take_cell(pass, left + i % width, top + i / width);
        }
    }
    free(drawn);
    return decoded;
}

static bool read_layer(Pass *pass, const json_t *layer, Error *error) {
    const json_t *chunks = json_object_get(layer, "chunks");
    if (!pass->infinite && chunks == NULL) {
        return read_block(pass, layer, layer, error) || layers_blame(layer, error);
    }
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        if (!read_block(pass, layer, json_array_get(chunks, i), error)) {
            return layers_blame(layer, error);
        }
    }
    return true;
}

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

static bool measure_fixed(const json_t *document, Extent *extent, Error *error) {
    return document_integer(document, "width", 1, INT32_MAX, &extent->right, error) &&
           document_integer(document, "height", 1, INT32_MAX, &extent->bottom, error) &&
           walls_check_size(extent->right, extent->bottom, error);
}

// Every tile layer counts, so that painted ground can reach beyond the last wall.
static bool measure_infinite(TiledLayers layers, Extent *extent, Error *error) {
    Pass pass = {.infinite = true, .extent = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN}};
    for (size_t i = 0; i < layers.count; i++) {
        if (!read_layer(&pass, layers.layers[i].node, error)) {
            return false;
        }
    }
    *extent = pass.extent;
    if (extent->left > extent->right) {
        return error_set(error, "it is an infinite map with nothing drawn");
    }
    return walls_check_size(extent->right - extent->left, extent->bottom - extent->top, error) ||
           error_prefix(error, "what is drawn runs from tile (%d, %d) to (%d, %d), and ",
                        extent->left, extent->top, extent->right - 1, extent->bottom - 1);
}

static bool read_walls(const json_t *document, TiledLayers layers, const char *name, Map *map,
                       MapPlacement *placement, Error *error) {
    const TiledLayer *walls = layers_find_walls(layers, error);
    if (walls == NULL) {
        return false;
    }
    const bool infinite = json_is_true(json_object_get(document, "infinite")) ||
                          document_says(document, "infinite", "1");
    Extent extent = {0};
    if (!(infinite ? measure_infinite(layers, &extent, error)
                   : measure_fixed(document, &extent, error))) {
        return false;
    }
    *placement = (MapPlacement){extent.left, extent.top, walls->offset_px};
    *map = map_create(name, extent.right - extent.left, extent.bottom - extent.top);
    Pass pass = {.infinite = infinite, .extent = extent, .map = map};
    return read_layer(&pass, walls->node, error);
}

bool walls_read(const json_t *document, const char *name, Map *map, MapPlacement *placement,
                Error *error) {
    TiledLayers layers;
    const bool done = layers_list(document, "tilelayer", &layers, error) &&
                      read_walls(document, layers, name, map, placement, error);
    free(layers.layers);
    return done;
}
