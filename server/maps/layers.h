// layers.h: a document's layers as one flat list, each group ahead of what is in it.
#pragma once

#include "server/maps/document.h"
#include "server/maps/geometry.h"

typedef enum { TILED_OTHER, TILED_TILES, TILED_OBJECTS, TILED_GROUP } TiledLayerKind;

// Which of a layer's tiles or objects are walls.
typedef enum {
    TAKE_NOTHING,
    TAKE_MARKED, // those that say so themselves
    TAKE_LIKELY, // also shapes with no name, or with a name that mentions walls
    TAKE_ALL,
} WallFilter;

typedef struct TiledLayer {
    const json_t *node;
    const struct TiledLayer *group; // NULL at the top
    TiledLayerKind kind;
    TiledPoint offset_px; // its own and that of every group round it
    bool is_marked;       // as walls, itself or through a group
    WallFilter filter;
} TiledLayer;

typedef struct {
    TiledLayer *layers; // the caller frees them, even after an error
    size_t count;
} TiledLayers;

// Hidden layers are listed too.
bool layers_list(const json_t *document, TiledLayers *list, Error *error);

// Each of these three sets every layer's filter.
// Takes the tile layer named "walls", or the only tile layer, and nothing else. NULL if there is
// not exactly one.
const TiledLayer *layers_take_sole(TiledLayers list);
// Takes the layers that are marked, and what is marked in the rest. False if no layer is.
bool layers_take_marked(TiledLayers list);
// Takes the layers and groups in a comma-separated list, and what is marked in the rest.
bool layers_take_named(TiledLayers list, const char *names, Error *error);

// Says which layer the error is about, and returns false.
bool layers_blame(const json_t *layer, Error *error);
// Ends the error with the layers' names, and returns false.
bool layers_append_names(TiledLayers list, Error *error);
