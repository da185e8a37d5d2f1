// tiled_limits.h: the most that a map file may ask of the server. docs/security.md lists these.
#pragma once

#include "sim/motion/map.h"

enum {
    TILED_MAX_FILE_BYTES = 32 << 20,
    // Levels of XML elements, or of JSON arrays and objects.
    TILED_MAX_NESTING = 64,
    // Layers, chunks, objects and properties, and each of their fields.
    TILED_MAX_ITEMS = 1000000,
    TILED_MAX_TILESETS = 1024,
    // Jansson spends about 40 bytes on each, so the file's size alone is too loose a bound.
    TILED_MAX_JSON_VALUES = 8000000,
    // Tiled declares no XML entities or default attributes, so nothing is ever expanded.
    TILED_MAX_XML_DECLARATIONS = 0,
    // One layer or chunk, and all of them together. A decompressed cell is four bytes.
    TILED_MAX_CHUNK_CELLS = MAP_MAX_SIDE * MAP_MAX_SIDE,
    TILED_MAX_TOTAL_CELLS = 16 * TILED_MAX_CHUNK_CELLS,
    TILED_MAX_SHAPE_POINTS = 65536,
    // Turning shapes into walls: a step for each cell painted, and for each edge on each row and
    // column that its shape spans; a few for each tile that is looked up in a tileset.
    TILED_MAX_PAINT_STEPS = 64000000,
    // The map property 'walls'.
    TILED_MAX_NAMED_LAYERS = 32,
    TILED_MAX_NAME_LIST_BYTES = 1024,
    // How far from the origin a chunk or shape may lie, in tiles, and a tile's size, in pixels.
    TILED_MAX_COORDINATE = 1 << 24,
};
