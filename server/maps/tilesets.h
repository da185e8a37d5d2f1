// tilesets.h: what a map's embedded tilesets say about their tiles.
#pragma once

#include "server/maps/document.h"
#include "server/maps/geometry.h"

typedef struct {
    uint32_t first_tile;
    TiledPoint tile_px;
    TiledPoint offset_px; // how far its tiles are drawn from their places
    TiledPoint anchor;    // the point of a tile object that its x and y give, in shares of its size
} Tileset;

typedef struct {
    uint32_t number;
    bool is_spawn, is_wall;
    TiledPoint size_px, offset_px;
    TiledBox solid; // the bounds of a wall's collision shapes, in shares of its size
} TileInfo;

typedef struct {
    TiledPoint cell_px; // the map's own tile size
    Tileset *sets;
    TileInfo *tiles; // those that have an entry, by number
    size_t set_count, tile_count;
    bool has_walls;
} Tilesets;

// The caller destroys them, even after an error.
bool tilesets_read(const json_t *document, Tilesets *tilesets, Error *error);
void tilesets_destroy(Tilesets *tilesets);

// A `tile` here is a number with its flip bits. NULL if nothing is known of it.
const TileInfo *tilesets_find(const Tilesets *tilesets, uint32_t tile);
// What is solid of a wall tile, from the bottom left corner of the cell that it is drawn in.
TiledBox tilesets_solid_part_px(const TileInfo *info, uint32_t tile);

// 0 unless it is a tile object.
uint32_t tilesets_object_tile(const json_t *object);
// Any object's rectangle from its position. With `solid_part`, a wall tile's is what is solid of
// it.
bool tilesets_object_frame(const Tilesets *tilesets, const json_t *object, bool solid_part,
                           TiledBox *frame_px, Error *error);
// Whether the frame takes more from the tileset than its alignment: an offset, or a missing size.
bool tilesets_move_object(const Tilesets *tilesets, const json_t *object);
