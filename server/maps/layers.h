// layers.h: a document's layers as one flat list, out of whatever groups they were in.
#pragma once

#include "server/maps/document.h"

typedef struct {
    double x, y;
} TiledPoint;

typedef struct {
    const json_t *node;
    TiledPoint offset_px; // its own and that of every group round it
} TiledLayer;

typedef struct {
    TiledLayer *layers; // the caller frees them, even after an error
    size_t count;
} TiledLayers;

// `type` is "tilelayer" or "objectgroup". Hidden layers are listed too.
bool layers_list(const json_t *document, const char *type, TiledLayers *list, Error *error);
// The one named "walls", or the only one. NULL and an error if that leaves a doubt.
const TiledLayer *layers_find_walls(TiledLayers tile_layers, Error *error);
// Says which layer the error is about, and returns false.
bool layers_blame(const json_t *layer, Error *error);
