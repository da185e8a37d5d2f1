// tiled.h: a playable map from a file that Tiled saved.
#pragma once

#include "base/error.h"
#include "sim/motion/map.h"

// On failure the map is zeroed.
bool tiled_read(const char *name, const void *bytes, size_t size, Map *map, Error *error);
