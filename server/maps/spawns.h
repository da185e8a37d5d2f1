// spawns.h: a map's spawn points, flags and zones, from a file's objects.
#pragma once

#include "server/maps/walls.h"

bool spawns_include(const Tilesets *tilesets, const json_t *object);
// The map has its walls already. A spawn in one, or off the map, is an error; but where either was
// placed by rounding a shape, the spawn is left out with a warning, as a flag or a zone always is.
bool spawns_read(const TiledFile *file, MapPlacement placement, Map *map, MapWarnings *warnings,
                 Error *error);
