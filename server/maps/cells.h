// cells.h: the tile data of a layer or chunk, in any of Tiled's encodings.
#pragma once

#include "server/maps/document.h"

// The top four bits of a tile's number say how it is flipped and turned.
enum { TILE_NUMBER_MASK = 0x0FFFFFFF };
#define TILE_FLIPPED_ACROSS 0x80000000U
#define TILE_FLIPPED_UPSIDE_DOWN 0x40000000U
#define TILE_FLIPPED_DIAGONALLY 0x20000000U

// Reads exactly `count` tiles, with their flip bits. `layer` names the encoding and compression.
bool cells_decode(const json_t *layer, const json_t *data, uint32_t *tiles, size_t count,
                  Error *error);
