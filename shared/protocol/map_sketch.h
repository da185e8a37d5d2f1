// map_sketch.h: a map's walls, small enough for one message, to show where it is chosen.
#pragma once

#include "base/stream.h"
#include "sim/motion/map.h"

enum { SKETCH_MAX_WIDTH = 64, SKETCH_MAX_HEIGHT = 40 };

// Zeroed is no picture.
typedef struct {
    uint32_t width, height;
    uint64_t rows[SKETCH_MAX_HEIGHT]; // bit x is set for a wall
} MapSketch;

MapSketch map_sketch_make(const Map *map);
void map_sketch_serialize(BitStream *stream, MapSketch *sketch);

static inline bool map_sketch_is_wall(const MapSketch *sketch, uint32_t x, uint32_t y) {
    return x < sketch->width && (sketch->rows[y] >> x & 1U) != 0;
}
