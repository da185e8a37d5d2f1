// packed_map.h: a map's walls, compressed for the wire.
#pragma once

#include "sim/motion/map.h"

typedef struct {
    uint8_t *bytes; // the caller frees them
    uint32_t size;
} PackedMap;

PackedMap packed_map_make(const Map *map);
// Fills in the walls of a map of the right size. False unless they fit it exactly.
bool packed_map_open(PackedMap packed, Map *map);
