#include "server/maps/tilesets.h"

#include <stdlib.h>
#include <string.h>

#include "server/maps/allocation.h"
#include "server/maps/cells.h"
#include "server/maps/outline.h"
#include "server/maps/tiled_limits.h"
#include "server/maps/wall_names.h"

static const TiledBox whole_tile = {{0, 0}, {1, 1}};

// Most of a tileset is art, so a fault in one never refuses the map.
static double number_or(const json_t *node, const char *key, double otherwise) {
    double number = 0;
    Error ignored;
    return document_number(node, key, &number, &ignored) && number != 0 ? number : otherwise;
}

static uint32_t to_tile(double number) {
    return number >= 0 && number <= UINT32_MAX ? (uint32_t)number : 0;
}

static TiledPoint read_size(const json_t *node, const char *width, const char *height,
                            TiledPoint otherwise) {
    return (TiledPoint){number_or(node, width, otherwise.x), number_or(node, height, otherwise.y)};
}

static TiledPoint read_anchor(const json_t *tileset) {
    const char *alignment = document_text(tileset, "objectalignment");
    if (alignment[0] == '\0' || strcmp(alignment, "unspecified") == 0) {
        alignment = "bottomleft";
    }
    return (TiledPoint){
        0.5 * (1 + (strstr(alignment, "right") != NULL) - (strstr(alignment, "left") != NULL)),
        0.5 * (1 + (strstr(alignment, "bottom") != NULL) - (strstr(alignment, "top") != NULL))};
}

static bool find_collision_bounds(const json_t *tile, TiledBox *bounds_px) {
    const json_t *objects = json_object_get(json_object_get(tile, "objectgroup"), "objects");
    bool found = false;
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *object = json_array_get(objects, i);
        Outline outline = {0};
        TiledBox frame;
        Error ignored;
        if (outline_read_frame(object, &frame, &ignored) &&
            outline_read(object, frame, &outline, &ignored) && outline.count > 0) {
            const TiledBox bounds = outline_bounds(outline);
            *bounds_px = found ? tiled_box_join(*bounds_px, bounds) : bounds;
            found = true;
        }
        free(outline.points);
    }
    return found;
}

static void add_tile(Tilesets *tilesets, const Tileset *set, double id, const json_t *tile,
                     json_t *old_properties) {
    // In a collection of images each tile has a size of its own, which XML gives to the image.
    TiledPoint size = read_size(json_object_get(tile, "image"), "width", "height", set->tile_px);
    size = read_size(tile, "width", "height", read_size(tile, "imagewidth", "imageheight", size));
    TileInfo info = {.number = set->first_tile + (to_tile(id) & TILE_NUMBER_MASK),
                     .is_spawn = document_has_class(tile, "spawn"),
                     .is_wall = wall_names_mark(tile) || wall_names_mark_properties(old_properties),
                     .size_px = size,
                     .offset_px = set->offset_px,
                     .solid = whole_tile};
    TiledBox bounds_px = {0};
    if (find_collision_bounds(tile, &bounds_px)) {
        info.is_wall = true;
        // Drawn in a little, so that a line along the tile's edge stays in the tile's own cell.
        const double inset = 1e-6;
        const TiledPoint share_per_px = {(1 - 2 * inset) / size.x, (1 - 2 * inset) / size.y};
        info.solid = tiled_box_place(bounds_px, (TiledPoint){inset, inset}, share_per_px);
    }
    tilesets->has_walls |= info.is_wall;
    tilesets->tiles[tilesets->tile_count++] = info;
}

// JSON from before Tiled 1.2 has two objects, keyed by the tile's id, in place of the array.
static void add_old_tiles(Tilesets *tilesets, const Tileset *set, json_t *tiles,
                          json_t *properties) {
    for (void *at = json_object_iter(tiles); at != NULL; at = json_object_iter_next(tiles, at)) {
        const char *id = json_object_iter_key(at);
        add_tile(tilesets, set, strtod(id, NULL), json_object_iter_value(at),
                 json_object_get(properties, id));
    }
    for (void *at = json_object_iter(properties); at != NULL;
         at = json_object_iter_next(properties, at)) {
        const char *id = json_object_iter_key(at);
        if (json_object_get(tiles, id) == NULL) {
            add_tile(tilesets, set, strtod(id, NULL), NULL, json_object_iter_value(at));
        }
    }
}

static void add_set(Tilesets *tilesets, const json_t *node) {
    Tileset *set = &tilesets->sets[tilesets->set_count++];
    *set = (Tileset){
        .first_tile = to_tile(number_or(node, "firstgid", 0)) & TILE_NUMBER_MASK,
        .tile_px = read_size(node, "tilewidth", "tileheight", tilesets->cell_px),
        .offset_px = read_size(json_object_get(node, "tileoffset"), "x", "y", (TiledPoint){0, 0}),
        .anchor = read_anchor(node)};
    json_t *tiles = json_object_get(node, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        add_tile(tilesets, set, number_or(tile, "id", 0), tile, NULL);
    }
    add_old_tiles(tilesets, set, tiles, json_object_get(node, "tileproperties"));
}

static int compare_tiles(const void *a, const void *b) {
    const uint32_t left = ((const TileInfo *)a)->number;
    const uint32_t right = ((const TileInfo *)b)->number;
    return (left > right) - (left < right);
}

bool tilesets_read(const json_t *document, Tilesets *tilesets, Error *error) {
    *tilesets = (Tilesets){0};
    const json_t *nodes = json_object_get(document, "tilesets");
    if (json_array_size(nodes) > TILED_MAX_TILESETS) {
        return error_set(error, "it has too many tilesets; the limit is %d", TILED_MAX_TILESETS);
    }
    int32_t width_px = 0;
    int32_t height_px = 0;
    if (!document_integer(document, "tilewidth", 1, TILED_MAX_COORDINATE, &width_px, error) ||
        !document_integer(document, "tileheight", 1, TILED_MAX_COORDINATE, &height_px, error)) {
        return false;
    }
    size_t entries = 0;
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *tiles = json_object_get(json_array_get(nodes, i), "tiles");
        entries += json_array_size(tiles) + json_object_size(tiles) +
                   json_object_size(json_object_get(json_array_get(nodes, i), "tileproperties"));
    }
    if (entries > TILED_MAX_ITEMS) {
        return error_set(error, "it describes too many tiles; the limit is %d", TILED_MAX_ITEMS);
    }
    tilesets->cell_px = (TiledPoint){width_px, height_px};
    tilesets->sets = allocation_try(json_array_size(nodes), sizeof *tilesets->sets);
    tilesets->tiles = allocation_try(entries, sizeof *tilesets->tiles);
    if (tilesets->sets == NULL || tilesets->tiles == NULL) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        add_set(tilesets, json_array_get(nodes, i));
    }
    qsort(tilesets->tiles, tilesets->tile_count, sizeof *tilesets->tiles, compare_tiles);
    return true;
}

void tilesets_destroy(Tilesets *tilesets) {
    free(tilesets->sets);
    free(tilesets->tiles);
    *tilesets = (Tilesets){0};
}

const TileInfo *tilesets_find(const Tilesets *tilesets, uint32_t tile) {
    const TileInfo key = {.number = tile & TILE_NUMBER_MASK};
    return key.number == 0
               ? NULL
               : bsearch(&key, tilesets->tiles, tilesets->tile_count, sizeof key, compare_tiles);
}

static TiledPoint transpose(TiledPoint point) {
    return (TiledPoint){point.y, point.x};
}

static TiledBox flip(TiledBox shares, uint32_t tile) {
    if ((tile & TILE_FLIPPED_DIAGONALLY) != 0) {
        shares = (TiledBox){transpose(shares.min), transpose(shares.max)};
    }
    if ((tile & TILE_FLIPPED_ACROSS) != 0) {
        shares = (TiledBox){{1 - shares.max.x, shares.min.y}, {1 - shares.min.x, shares.max.y}};
    }
    if ((tile & TILE_FLIPPED_UPSIDE_DOWN) != 0) {
        shares = (TiledBox){{shares.min.x, 1 - shares.max.y}, {shares.max.x, 1 - shares.min.y}};
    }
    return shares;
}

TiledBox tilesets_solid_part_px(const TileInfo *info, uint32_t tile) {
    const TiledPoint size =
        (tile & TILE_FLIPPED_DIAGONALLY) != 0 ? transpose(info->size_px) : info->size_px;
    const TiledPoint corner = {info->offset_px.x, info->offset_px.y - size.y};
    return tiled_box_place(flip(info->solid, tile), corner, size);
}

uint32_t tilesets_object_tile(const json_t *object) {
    const uint32_t tile = to_tile(number_or(object, "gid", 0));
    return (tile & TILE_NUMBER_MASK) != 0 ? tile : 0;
}

static Tileset set_of(const Tilesets *tilesets, uint32_t tile) {
    for (size_t i = tilesets->set_count; i-- > 0;) {
        if (tilesets->sets[i].first_tile <= (tile & TILE_NUMBER_MASK)) {
            return tilesets->sets[i];
        }
    }
    return (Tileset){.tile_px = tilesets->cell_px, .anchor = read_anchor(NULL)};
}

bool tilesets_object_frame(const Tilesets *tilesets, const json_t *object, bool solid_part,
                           TiledBox *frame_px, Error *error) {
    if (!outline_read_frame(object, frame_px, error)) {
        return false;
    }
    const uint32_t tile = tilesets_object_tile(object);
    if (tile == 0) {
        return true;
    }
    const Tileset set = set_of(tilesets, tile);
    const TileInfo *info = tilesets_find(tilesets, tile);
    const TiledPoint natural = info != NULL ? info->size_px : set.tile_px;
    const TiledPoint size = read_size(object, "width", "height", natural);
    // The offset is stretched with the tile.
    const TiledPoint corner = {(set.offset_px.x / natural.x - set.anchor.x) * size.x,
                               (set.offset_px.y / natural.y - set.anchor.y) * size.y};
    const TiledBox part = solid_part && info != NULL ? flip(info->solid, tile) : whole_tile;
    *frame_px = tiled_box_place(part, corner, size);
    return true;
}

bool tilesets_move_object(const Tilesets *tilesets, const json_t *object) {
    const uint32_t tile = tilesets_object_tile(object);
    if (tile == 0) {
        return false;
    }
    const TiledPoint offset = set_of(tilesets, tile).offset_px;
    const TiledPoint size = read_size(object, "width", "height", (TiledPoint){0, 0});
    return offset.x != 0 || offset.y != 0 || size.x == 0 || size.y == 0;
}
