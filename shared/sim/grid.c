#include "sim/grid.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { SMALLEST_CELL_PX = 64, WIDEST_REACH_PX = 400 };

Grid grid_create(uint32_t capacity) {
    return (Grid){.capacity = capacity,
                  .added = memory_alloc(capacity, sizeof(GridEntry)),
                  .filed = memory_alloc(capacity, sizeof(GridEntry)),
                  .cell_of = memory_alloc(capacity, sizeof(uint32_t)),
                  .cell_starts = memory_alloc(3 * (size_t)capacity + 16, sizeof(uint32_t))};
}

void grid_destroy(Grid *grid) {
    free(grid->added);
    free(grid->filed);
    free(grid->cell_of);
    free(grid->cell_starts);
}

void grid_clear(Grid *grid) {
    grid->count = 0;
}

void grid_add(Grid *grid, Rect box, uint32_t item) {
    assert(grid->count < grid->capacity);
    const Vec2 centre = rect_centre(box);
    grid->centres =
        grid->count == 0 ? (Rect){centre, centre} : rect_including(grid->centres, centre);
    grid->added[grid->count++] = (GridEntry){box, item};
}

static int32_t column_of(const Grid *grid, float x) {
    const float column = (x - grid->centres.min.x) * grid->cells_per_px;
    return (int32_t)clamp_float(column, 0, (float)(grid->columns - 1));
}

static int32_t row_of(const Grid *grid, float y) {
    const float row = (y - grid->centres.min.y) * grid->cells_per_px;
    return (int32_t)clamp_float(row, 0, (float)(grid->rows - 1));
}

static void choose_cells(Grid *grid) {
    const Vec2 size = vec2_sub(grid->centres.max, grid->centres.min);
    const float count = (float)grid->count;
    // The second term keeps the cells few when everything lies along a line.
    const float even_px = max_float(sqrtf(size.x * size.y / count), (size.x + size.y) / count);
    grid->cells_per_px = 1 / max_float(even_px, SMALLEST_CELL_PX);
    grid->columns = (int32_t)(size.x * grid->cells_per_px) + 1;
    grid->rows = (int32_t)(size.y * grid->cells_per_px) + 1;
}

void grid_build(Grid *grid) {
    if (grid->count == 0) {
        return;
    }
    choose_cells(grid);
    const uint32_t wide_cell = (uint32_t)(grid->columns * grid->rows);
    uint32_t *starts = grid->cell_starts;
    memset(starts, 0, (wide_cell + 3) * sizeof *starts);
    grid->reach_px = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        const Rect box = grid->added[i].box;
        const Vec2 centre = rect_centre(box);
        const float reach_px = max_float(box.max.x - centre.x, box.max.y - centre.y) + 1;
        uint32_t cell = wide_cell;
        if (reach_px <= WIDEST_REACH_PX) {
            cell = (uint32_t)(row_of(grid, centre.y) * grid->columns + column_of(grid, centre.x));
            grid->reach_px = max_float(grid->reach_px, reach_px);
        }
        grid->cell_of[i] = cell;
        starts[cell + 2]++;
    }
    // A counting sort, offset by one so that filing leaves each cell's start in place.
    for (uint32_t cell = 2; cell < wide_cell + 2; cell++) {
        starts[cell] += starts[cell - 1];
    }
    for (uint32_t i = 0; i < grid->count; i++) {
        grid->filed[starts[grid->cell_of[i] + 1]++] = grid->added[i];
    }
}

static uint32_t scan(const Grid *grid, int32_t first_cell, int32_t last_cell, Rect area,
                     uint32_t *found) {
    uint32_t count = 0;
    const uint32_t end = grid->cell_starts[last_cell + 1];
    for (uint32_t i = grid->cell_starts[first_cell]; i < end; i++) {
        found[count] = grid->filed[i].item;
        count += rect_overlaps(grid->filed[i].box, area);
    }
    return count;
}

uint32_t grid_query(const Grid *grid, Rect area, uint32_t *found) {
    if (grid->count == 0) {
        return 0;
    }
    const Rect centres = rect_grow(area, grid->reach_px);
    const int32_t left = column_of(grid, centres.min.x);
    const int32_t right = column_of(grid, centres.max.x);
    const int32_t last_row = row_of(grid, centres.max.y);
    const int32_t wide_cell = grid->columns * grid->rows;
    uint32_t count = scan(grid, wide_cell, wide_cell, area, found);
    for (int32_t row = row_of(grid, centres.min.y); row <= last_row; row++) {
        count += scan(grid, row * grid->columns + left, row * grid->columns + right, area,
                      found + count);
    }
    return count;
}

bool grid_is_within(const Grid *grid, Rect area) {
    return grid->count == 0 ||
           (rect_contains(area, grid->centres.min) && rect_contains(area, grid->centres.max));
}
