// grid.h: finds the boxes that overlap a rectangle, for collision, targeting and visibility.
//
// It is a uniform grid, rebuilt each tick with about one cell per box. A box is filed once, under
// its centre, and a row of cells is one run of memory.
#pragma once

#include "base/vec2.h"

typedef struct {
    Rect box;
    uint32_t item;
} GridEntry;

typedef struct {
    uint32_t capacity, count;
    GridEntry *added, *filed;
    uint32_t *cell_of;     // for each added entry
    uint32_t *cell_starts; // into `filed`; after the last cell come the boxes too wide for one
    Rect centres;
    float cells_per_px;
    float reach_px; // how far a filed box can stick out from its centre
    int32_t columns, rows;
} Grid;

Grid grid_create(uint32_t capacity);
void grid_destroy(Grid *grid);

// Clear, add, build, and then query.
void grid_clear(Grid *grid);
void grid_add(Grid *grid, Rect box, uint32_t item);
void grid_build(Grid *grid);

// Writes the items whose boxes overlap `area`, and returns how many. `found` has room for all.
uint32_t grid_query(const Grid *grid, Rect area, uint32_t *found);
// A larger area would find nothing more.
bool grid_is_within(const Grid *grid, Rect area);
