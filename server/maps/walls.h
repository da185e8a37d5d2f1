// walls.h: a map's size and walls, from a document's tile layers.
#pragma once

#include "server/maps/layers.h"
#include "sim/motion/map.h"

// Where the map lies on Tiled's canvas.
typedef struct {
    int32_t left, top;    // the cell that became tile (0, 0); an infinite map is cropped
    TiledPoint offset_px; // how far the walls' layer is drawn from its cells
} MapPlacement;

// Creates the map. The caller destroys it, even after an error.
bool walls_read(const json_t *document, const char *name, Map *map, MapPlacement *placement,
                Error *error);
// Refuses a size that cannot be played.
bool walls_check_size(int32_t width, int32_t height, Error *error);
