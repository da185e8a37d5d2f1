// tiled.h: a playable map from a file that Tiled saved.
#pragma once

#include "server/maps/warnings.h"
#include "sim/motion/map.h"

// On failure the map is zeroed.
bool tiled_read(const char *name, const void *bytes, size_t size, Map *map, MapWarnings *warnings,
                Error *error);
