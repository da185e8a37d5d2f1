#include "sim/world/grid.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { LEFT, TOP, RIGHT, BOTTOM };
// Steps start well outside any map, and stay below 2^15 to leave each packed side a spare top bit.
enum { STEP_PX = 4, ORIGIN_STEPS = 8192, LAST_STEP = INT16_MAX };
enum { SMALLEST_CELL_SHIFT = 4, WIDEST_STEPS = 800 / STEP_PX };
static const uint64_t top_bits = UINT64_C(0x8000800080008000);

Grid grid_create(uint32_t capacity) {
    return (Grid){.capacity = capacity,
                  .added_boxes = memory_alloc(capacity, sizeof(GridBox)),
                  .added_items = memory_alloc(capacity, sizeof(uint32_t)),
                  .added_cells = memory_alloc(capacity, sizeof(uint32_t)),
                  .boxes = memory_alloc(capacity, sizeof(uint64_t)),
                  .items = memory_alloc(capacity, sizeof(uint32_t)),
                  .cell_starts = memory_alloc(2 * (size_t)capacity + 8, sizeof(uint32_t))};
}

void grid_destroy(Grid *grid) {
    free(grid->added_boxes);
    free(grid->added_items);
    free(grid->added_cells);
    free(grid->boxes);
    free(grid->items);
    free(grid->cell_starts);
}

void grid_clear(Grid *grid) {
    grid->count = 0;
}

static inline GridBox to_steps(Rect rect) {
    const float sides_px[] = {rect.min.x, rect.min.y, rect.max.x, rect.max.y};
    GridBox box;
    for (int32_t side = LEFT; side <= BOTTOM; side++) {
        box.sides[side] =
            (int16_t)clamp_float(sides_px[side] * (1.0F / STEP_PX) + ORIGIN_STEPS, 0, LAST_STEP);
    }
    return box;
}

// Two boxes overlap if each starts before the other ends. Flipping the far sides makes that four
// comparisons in the same direction.
static uint64_t pack(int32_t a, int32_t b, int32_t flipped_a, int32_t flipped_b) {
    return (uint64_t)a | (uint64_t)b << 16 | (uint64_t)(LAST_STEP - flipped_a) << 32 |
           (uint64_t)(LAST_STEP - flipped_b) << 48;
}

void grid_add(Grid *grid, Rect box, uint32_t item) {
    assert(grid->count < grid->capacity);
    grid->added_boxes[grid->count] = to_steps(box);
    grid->added_items[grid->count++] = item;
}

static void choose_cells(Grid *grid) {
    int32_t corners[] = {LAST_STEP, LAST_STEP, 0, 0};
    for (const GridBox *box = grid->added_boxes; box < grid->added_boxes + grid->count; box++) {
        corners[LEFT] = min_int(corners[LEFT], box->sides[LEFT]);
        corners[TOP] = min_int(corners[TOP], box->sides[TOP]);
        corners[RIGHT] = max_int(corners[RIGHT], box->sides[LEFT]);
        corners[BOTTOM] = max_int(corners[BOTTOM], box->sides[TOP]);
    }
    grid->corners = (GridBox){{(int16_t)corners[LEFT], (int16_t)corners[TOP],
                               (int16_t)corners[RIGHT], (int16_t)corners[BOTTOM]}};
    grid->cell_shift = SMALLEST_CELL_SHIFT - 1;
    do {
        grid->cell_shift++;
        grid->columns = ((corners[RIGHT] - corners[LEFT]) >> grid->cell_shift) + 1;
        grid->rows = ((corners[BOTTOM] - corners[TOP]) >> grid->cell_shift) + 1;
    } while ((uint32_t)(grid->columns * grid->rows) > 2 * grid->count);
}

void grid_build(Grid *grid) {
    if (grid->count == 0) {
        return;
    }
    choose_cells(grid);
    const int32_t wide_cell = grid->columns * grid->rows;
    uint32_t *starts = grid->cell_starts;
    memset(starts, 0, ((size_t)wide_cell + 3) * sizeof *starts);
    int32_t widest = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        const int16_t *sides = grid->added_boxes[i].sides;
        const int32_t size = max_int(sides[RIGHT] - sides[LEFT], sides[BOTTOM] - sides[TOP]);
        const int32_t column = (sides[LEFT] - grid->corners.sides[LEFT]) >> grid->cell_shift;
        const int32_t row = (sides[TOP] - grid->corners.sides[TOP]) >> grid->cell_shift;
        const int32_t cell = size > WIDEST_STEPS ? wide_cell : row * grid->columns + column;
        widest = max_int(widest, size > WIDEST_STEPS ? 0 : size);
        grid->added_cells[i] = (uint32_t)cell;
        starts[cell + 2]++;
    }
    grid->widest = widest;
    // A counting sort, offset by one so that placing leaves each cell's start in place.
    for (int32_t cell = 2; cell < wide_cell + 2; cell++) {
        starts[cell] += starts[cell - 1];
    }
    for (uint32_t i = 0; i < grid->count; i++) {
        const int16_t *sides = grid->added_boxes[i].sides;
        const uint32_t place = starts[grid->added_cells[i] + 1]++;
        grid->boxes[place] = pack(sides[LEFT], sides[TOP], sides[RIGHT], sides[BOTTOM]);
        grid->items[place] = grid->added_items[i];
    }
}

// Starts with the boxes too wide for a cell. The grid must not be empty.
__attribute__((always_inline)) static inline GridSearch begin_search(const Grid *grid, Rect area) {
    const GridBox box = to_steps(area);
    const int16_t *sides = box.sides;
    const int16_t *origin = grid->corners.sides;
    const int32_t shift = grid->cell_shift;
    const int32_t columns = grid->columns;
    const int32_t left =
        min_int(max_int(sides[LEFT] - grid->widest - origin[LEFT], 0) >> shift, columns - 1);
    const int32_t right = min_int(max_int(sides[RIGHT] - origin[LEFT], 0) >> shift, columns - 1);
    const int32_t top = max_int(sides[TOP] - grid->widest - origin[TOP], 0) >> shift;
    const int32_t bottom =
        min_int(max_int(sides[BOTTOM] - origin[TOP], 0) >> shift, grid->rows - 1);
    return (GridSearch){.grid = grid,
                        .area =
                            pack(sides[RIGHT], sides[BOTTOM], sides[LEFT], sides[TOP]) | top_bits,
                        .next = grid->cell_starts[columns * grid->rows],
                        .end = grid->count,
                        .cell = top * columns + left,
                        .last_cell = bottom * columns + left,
                        .width = right - left + 1,
                        .columns = columns};
}

static inline bool begin_next_row(GridSearch *search) {
    if (search->cell > search->last_cell) {
        return false;
    }
    search->next = search->grid->cell_starts[search->cell];
    search->end = search->grid->cell_starts[search->cell + search->width];
    search->cell += search->columns;
    return true;
}

static inline bool overlaps(uint64_t area, uint64_t box) {
    return ((area - box) & top_bits) == top_bits;
}

uint32_t grid_query(const Grid *grid, Rect area, uint32_t *found) {
    if (grid->count == 0) {
        return 0;
    }
    GridSearch search = begin_search(grid, area);
    const uint64_t *boxes = grid->boxes;
    const uint32_t *items = grid->items;
    uint32_t *end = found;
    do {
        // In a view's worth of boxes, a branch on each would often be mispredicted.
        for (size_t i = search.next; i < search.end; i++) {
            *end = items[i];
            end += overlaps(search.area, boxes[i]);
        }
    } while (begin_next_row(&search));
    return (uint32_t)(end - found);
}

// Works on a copy, which can stay in registers, and writes it to `rest` if the buffer fills.
__attribute__((always_inline)) static inline uint32_t fill(GridSearch search, GridSearch *rest,
                                                           uint32_t *found, uint32_t capacity) {
    const uint64_t *boxes = search.grid->boxes;
    uint32_t count = 0;
    do {
        for (size_t i = search.next; i < search.end; i++) {
            if (overlaps(search.area, boxes[i])) {
                found[count++] = search.grid->items[i];
                if (count == capacity) {
                    *rest = search;
                    rest->next = (uint32_t)i + 1;
                    return count;
                }
            }
        }
    } while (begin_next_row(&search));
    return count;
}

uint32_t grid_search(const Grid *grid, Rect area, GridSearch *search, uint32_t *found,
                     uint32_t capacity) {
    return grid->count == 0 ? 0 : fill(begin_search(grid, area), search, found, capacity);
}

uint32_t grid_search_on(GridSearch *search, uint32_t *found, uint32_t capacity) {
    return fill(*search, search, found, capacity);
}

bool grid_is_within(const Grid *grid, Rect area) {
    const GridBox box = to_steps(area);
    const int16_t *corners = grid->corners.sides;
    return grid->count == 0 ||
           (box.sides[LEFT] <= corners[LEFT] && box.sides[TOP] <= corners[TOP] &&
            box.sides[RIGHT] >= corners[RIGHT] && box.sides[BOTTOM] >= corners[BOTTOM]);
}
