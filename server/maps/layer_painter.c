#include "server/maps/layer_painter.h"

#include <stdlib.h>

#include "server/maps/allocation.h"
#include "server/maps/cells.h"
#include "server/maps/spawns.h"
#include "server/maps/tiled_limits.h"
#include "server/maps/wall_names.h"

static TiledPoint to_cells(const LayerPainter *painter, const TiledLayer *layer, TiledPoint px) {
    const TiledPoint cell_px = painter->tilesets->cell_px;
    return (TiledPoint){(px.x + (layer->offset_px.x - painter->origin_px.x)) / cell_px.x,
                        (px.y + (layer->offset_px.y - painter->origin_px.y)) / cell_px.y};
}

// A chunk of an infinite layer, or the whole of a fixed one.
typedef struct {
    int32_t left, top, width, height;
    uint32_t *tiles;
} Chunk;

static bool read_chunk(Canvas *canvas, const json_t *layer, const json_t *node, Chunk *chunk,
                       Error *error) {
    const int32_t far = TILED_MAX_COORDINATE;
    if (!document_integer(node, "x", -far, far, &chunk->left, error) ||
        !document_integer(node, "y", -far, far, &chunk->top, error) ||
        !document_integer(node, "width", 1, far, &chunk->width, error) ||
        !document_integer(node, "height", 1, far, &chunk->height, error)) {
        return false;
    }
    if ((int64_t)chunk->width * chunk->height > TILED_MAX_CHUNK_CELLS) {
        return error_set(error, "%dx%d cells in one piece is too large; the limit is %d cells",
                         chunk->width, chunk->height, TILED_MAX_CHUNK_CELLS);
    }
    const size_t count = (size_t)chunk->width * (size_t)chunk->height;
    canvas->cells_decoded += count;
    if (canvas->cells_decoded > TILED_MAX_TOTAL_CELLS) {
        return error_set(error, "the tile data is too large; the limit is %d cells in all",
                         TILED_MAX_TOTAL_CELLS);
    }
    chunk->tiles = allocation_try(count, sizeof *chunk->tiles);
    return chunk->tiles != NULL &&
           cells_decode(layer, json_object_get(node, "data"), chunk->tiles, count, error);
}

static int32_t nearest_cell(double cells) {
    return (int32_t)fmax(-TILED_MAX_COORDINATE, fmin(floor(cells + 0.5), TILED_MAX_COORDINATE));
}

static void paint_every_tile(LayerPainter *painter, const TiledLayer *layer, Chunk chunk) {
    const TiledPoint shift = to_cells(painter, layer, (TiledPoint){0, 0});
    const int32_t left = chunk.left + nearest_cell(shift.x);
    const int32_t top = chunk.top + nearest_cell(shift.y);
    for (int32_t i = 0; i < chunk.width * chunk.height; i++) {
        if ((chunk.tiles[i] & TILE_NUMBER_MASK) != 0) {
            canvas_paint_cell(&painter->canvas, left + i % chunk.width, top + i / chunk.width);
        }
    }
}

static bool paint_wall_tiles(LayerPainter *painter, const TiledLayer *layer, Chunk chunk,
                             Error *error) {
    enum { STEPS_PER_SEARCH = 12 };
    const TileInfo *info = NULL;
    for (int32_t i = 0; i < chunk.width * chunk.height; i++) {
        if (i == 0 || chunk.tiles[i] != chunk.tiles[i - 1]) {
            info = tilesets_find(painter->tilesets, chunk.tiles[i]);
            if (!canvas_take_steps(&painter->canvas, STEPS_PER_SEARCH, error)) {
                return false;
            }
        }
        if (info == NULL || !info->is_wall) {
            continue;
        }
        const TiledBox px = tilesets_solid_part_px(info, chunk.tiles[i]);
        const TiledBox cells = {to_cells(painter, layer, px.min), to_cells(painter, layer, px.max)};
        const int32_t left = chunk.left + i % chunk.width;
        const int32_t bottom = chunk.top + i / chunk.width + 1;
        const TiledBox placed =
            tiled_box_place(cells, (TiledPoint){left, bottom}, (TiledPoint){1, 1});
        if (!canvas_paint_box(&painter->canvas, placed, error)) {
            return false;
        }
    }
    return true;
}

static bool paint_chunk(LayerPainter *painter, const TiledLayer *layer, const json_t *node,
                        WallFilter filter, Error *error) {
    Chunk chunk = {0};
    bool done = read_chunk(&painter->canvas, layer->node, node, &chunk, error);
    if (done && chunk.tiles != NULL) {
        if (filter == TAKE_ALL) {
            paint_every_tile(painter, layer, chunk);
        } else {
            done = paint_wall_tiles(painter, layer, chunk, error);
        }
    }
    free(chunk.tiles);
    return done;
}

static bool paint_tiles(LayerPainter *painter, const TiledLayer *layer, WallFilter filter,
                        Error *error) {
    if (filter != TAKE_ALL && !painter->tilesets->has_walls) {
        return true;
    }
    const json_t *chunks = json_object_get(layer->node, "chunks");
    if (!painter->is_infinite && chunks == NULL) {
        return paint_chunk(painter, layer, layer->node, filter, error);
    }
    bool done = true;
    for (size_t i = 0; done && i < json_array_size(chunks); i++) {
        done = paint_chunk(painter, layer, json_array_get(chunks, i), filter, error);
    }
    return done;
}

static bool is_taken(const Tilesets *tilesets, const json_t *object, WallFilter filter) {
    if (spawns_include(tilesets, object)) {
        return false;
    }
    const uint32_t tile = tilesets_object_tile(object);
    const TileInfo *info = tilesets_find(tilesets, tile);
    if (filter == TAKE_ALL || (info != NULL && info->is_wall) || wall_names_mark(object)) {
        return true;
    }
    const bool is_bare_shape =
        tile == 0 && document_says(object, "name", "") && !document_is_classed(object);
    return filter == TAKE_LIKELY && (is_bare_shape || wall_names_mention(object));
}

static bool paint_object(LayerPainter *painter, const TiledLayer *layer, const json_t *object,
                         Error *error) {
    TiledBox frame_px;
    Outline outline = {0};
    bool done = (tilesets_object_frame(painter->tilesets, object, true, &frame_px, error) &&
                 outline_read(object, frame_px, &outline, error)) ||
                error_prefix(error, "a shape's ");
    if (done && outline.count > 0) {
        for (size_t i = 0; i < outline.count; i++) {
            outline.points[i] = to_cells(painter, layer, outline.points[i]);
        }
        done = canvas_paint_outline(&painter->canvas, outline, error);
    } else {
        painter->sizeless_objects++;
    }
    free(outline.points);
    return done;
}

static bool paint_objects(LayerPainter *painter, const TiledLayer *layer, WallFilter filter,
                          Error *error) {
    const json_t *objects = json_object_get(layer->node, "objects");
    bool done = true;
    for (size_t i = 0; done && i < json_array_size(objects); i++) {
        const json_t *object = json_array_get(objects, i);
        done = !is_taken(painter->tilesets, object, filter) ||
               paint_object(painter, layer, object, error);
    }
    return done;
}

bool layer_paint(LayerPainter *painter, const TiledLayer *layer, WallFilter filter, Error *error) {
    if (filter == TAKE_NOTHING || (layer->kind != TILED_TILES && layer->kind != TILED_OBJECTS)) {
        return true;
    }
    return (layer->kind == TILED_TILES ? paint_tiles(painter, layer, filter, error)
                                       : paint_objects(painter, layer, filter, error)) ||
           layers_blame(layer->node, error);
}
