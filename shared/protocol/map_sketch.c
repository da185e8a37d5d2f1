#include "protocol/map_sketch.h"

enum { MOST_SAMPLES = 4 }; // along each side of a cell, so that a huge map costs no more

static int32_t divide_up(int32_t number, int32_t divisor) {
    return (number + divisor - 1) / divisor;
}

// A third is enough, or thin walls would vanish.
static bool cell_is_wall(const Map *map, int32_t left, int32_t top, int32_t side) {
    const int32_t step = divide_up(side, MOST_SAMPLES);
    int32_t walls = 0;
    int32_t samples = 0;
    for (int32_t y = top; y < min_int(top + side, map->height); y += step) {
        for (int32_t x = left; x < min_int(left + side, map->width); x += step) {
            walls += map_is_wall(map, x, y);
            samples++;
        }
    }
    return 3 * walls >= samples;
}

MapSketch map_sketch_make(const Map *map) {
    const int32_t side =
        max_int(divide_up(map->width, SKETCH_MAX_WIDTH), divide_up(map->height, SKETCH_MAX_HEIGHT));
    MapSketch sketch = {.width = (uint32_t)divide_up(map->width, side),
                        .height = (uint32_t)divide_up(map->height, side)};
    for (int32_t y = 0; y < (int32_t)sketch.height; y++) {
        for (int32_t x = 0; x < (int32_t)sketch.width; x++) {
            sketch.rows[y] |= (uint64_t)cell_is_wall(map, x * side, y * side, side) << x;
        }
    }
    return sketch;
}

void map_sketch_serialize(BitStream *stream, MapSketch *sketch) {
    sketch->width = stream_uint(stream, sketch->width, SKETCH_MAX_WIDTH);
    sketch->height = stream_uint(stream, sketch->height, SKETCH_MAX_HEIGHT);
    for (uint32_t y = 0; y < sketch->height; y++) {
        const uint32_t low = stream_bits(stream, (uint32_t)sketch->rows[y], 32);
        const uint32_t high = stream_bits(stream, (uint32_t)(sketch->rows[y] >> 32), 32);
        sketch->rows[y] = (uint64_t)high << 32 | low;
    }
}
