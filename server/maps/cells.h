// cells.h: the tile data of a layer or chunk, in any of Tiled's encodings.
#pragma once

#include "server/maps/document.h"

// The top four bits of a tile's number say how it is flipped and turned.
enum { TILE_NUMBER_MASK = 0x0FFFFFFF };

// Sets drawn[i] for each of exactly `count` cells. `layer` names the encoding and compression.
bool cells_decode(const json_t *layer, const json_t *data, bool *drawn, size_t count, Error *error);
