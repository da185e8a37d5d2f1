// canvas.h: paints cells and shapes as a map's walls, within a limit on the work.
//
// A shape covers each cell whose centre is in it. Where it is too thin to hold a centre, it covers
// the cell that its middle is in, so that a fence has no gaps. Positions are in Tiled's cells.
#pragma once

#include "server/maps/outline.h"
#include "sim/motion/map.h"

// With the right and bottom excluded.
typedef struct {
    int32_t left, top, right, bottom;
} CellRange;

typedef struct {
    Map *map; // with none, painting grows `range` to hold what is painted
    CellRange range;
    uint32_t walls_added;
    bool has_shapes; // something was rounded to cells
    size_t cells_decoded, steps;
} Canvas;

void canvas_paint_cell(Canvas *canvas, int32_t x, int32_t y);
// These three fail once the canvas has taken TILED_MAX_PAINT_STEPS.
bool canvas_take_steps(Canvas *canvas, size_t steps, Error *error);
bool canvas_paint_box(Canvas *canvas, TiledBox box, Error *error);
bool canvas_paint_outline(Canvas *canvas, Outline outline, Error *error);
// Whether it has passed a limit, so that painting more can only fail.
bool canvas_is_spent(const Canvas *canvas);
