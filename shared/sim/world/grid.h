// grid.h: finds the boxes that overlap a rectangle, for collision, targeting and visibility.
//
// It is a uniform grid, rebuilt each tick with about one cell per box. A box is stored once, under
// its top left corner, and a row of cells is one run of memory.
#pragma once

#include "base/vec2.h"

// A box in whole steps of 4 px: left, top, right and bottom.
typedef struct {
    int16_t sides[4];
} GridBox;

typedef struct {
    uint32_t capacity, count;
    GridBox *added_boxes;
    uint32_t *added_items, *added_cells;
    uint64_t *boxes; // by cell, and packed so that one subtraction compares all four sides
    uint32_t *items;
    uint32_t *cell_starts; // after the last cell come the boxes too wide for one
    GridBox corners;       // holds the top left corner of every box
    int32_t cell_shift, columns, rows;
    int32_t widest; // of the boxes in cells
} Grid;

Grid grid_create(uint32_t capacity);
void grid_destroy(Grid *grid);

// Clear, add, build, and then query.
void grid_clear(Grid *grid);
void grid_add(Grid *grid, Rect box, uint32_t item);
void grid_build(Grid *grid);

// Writes the items whose boxes overlap `area` or come within 4 px of it, and returns how many.
// `found` has room for all.
uint32_t grid_query(const Grid *grid, Rect area, uint32_t *found);

// The same query in parts, for a caller whose buffer may not hold them all.
typedef struct {
    const Grid *grid;
    uint64_t area;
    uint32_t next, end;      // the run of boxes being scanned
    int32_t cell, last_cell; // the leftmost cells of the next row and of the last
    int32_t width, columns;  // of the area and of the grid, in cells
} GridSearch;

// Each writes at most `capacity` items, and returns how many. Only after a full buffer may there be
// more, and only then is `search` set.
uint32_t grid_search(const Grid *grid, Rect area, GridSearch *search, uint32_t *found,
                     uint32_t capacity);
uint32_t grid_search_on(GridSearch *search, uint32_t *found, uint32_t capacity);

// This area finds every item.
bool grid_is_within(const Grid *grid, Rect area);
