// spawns.h: a map's spawn points, from a document's objects.
#pragma once

#include "server/maps/walls.h"

// The map has its walls already. A spawn in one, or off the map, is an error.
bool spawns_read(const json_t *document, MapPlacement placement, Map *map, Error *error);
