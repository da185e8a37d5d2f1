// walls.h: a map's size and walls, from whatever the layers' filters take.
#pragma once

#include "server/maps/canvas.h"
#include "server/maps/layers.h"
#include "server/maps/tilesets.h"
#include "server/maps/warnings.h"

typedef struct {
    const json_t *document;
    TiledLayers layers;
    Tilesets tilesets;
} TiledFile;

// Where the map lies on Tiled's grid.
typedef struct {
    CellRange range;      // an infinite map is cropped
    TiledPoint offset_px; // how far the first tile layer of walls is drawn from its cells
    bool has_shapes;      // some walls were rounded to tiles from shapes
} MapPlacement;

// Gives a zeroed map its size and walls. The caller destroys it, even after an error.
bool walls_read(const TiledFile *file, Map *map, MapPlacement *placement, MapWarnings *warnings,
                Error *error);
// Warns of each layer that looks as if it held more walls than the map has.
void walls_warn_of_ignored(const TiledFile *file, const Map *map, MapPlacement placement,
                           MapWarnings *warnings);
// Warns if the map's walls are all of this layer's tiles, though its tileset makes only some solid.
void walls_warn_of_open_tiles(const TiledFile *file, const TiledLayer *layer, const Map *map,
                              MapPlacement placement, MapWarnings *warnings);
// Refuses a size that cannot be played.
bool walls_check_size(int32_t width, int32_t height, Error *error);
