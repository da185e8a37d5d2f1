// layer_painter.h: paints the walls of one tile layer or object layer.
#pragma once

#include "server/maps/canvas.h"
#include "server/maps/layers.h"
#include "server/maps/tilesets.h"

typedef struct {
    Canvas canvas;
    const Tilesets *tilesets;
    bool is_infinite;
    TiledPoint origin_px;      // the point of Tiled's picture where the canvas has cell (0, 0)
    uint32_t sizeless_objects; // that were taken, but have no shape to paint
} LayerPainter;

bool layer_paint(LayerPainter *painter, const TiledLayer *layer, WallFilter filter, Error *error);
