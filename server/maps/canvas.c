#include "server/maps/canvas.h"

#include <stdlib.h>

#include "server/maps/allocation.h"
#include "server/maps/tiled_limits.h"

// Placing and sorting a crossing takes about as long as painting this many cells.
enum { STEPS_PER_CROSSING = 16 };

// Cells along one axis, with the end excluded.
typedef struct {
    int32_t first, end;
} Span;

// Also makes a number of NaN, which overflowing coordinates lead to.
static int32_t to_cell(double whole) {
    const double far = 4.0 * TILED_MAX_COORDINATE;
    if (whole > far) {
        return (int32_t)far;
    }
    return (int32_t)(whole > -far ? whole : -far);
}

static Span centres_between(double from, double to) {
    return (Span){to_cell(ceil(from - 0.5)), to_cell(ceil(to - 0.5))};
}

static Span cells_covered(double from, double to) {
    const Span span = centres_between(from, to);
    const int32_t middle = to_cell(floor((from + to) / 2));
    return span.first < span.end ? span : (Span){middle, middle + 1};
}

static Span clip(Span span, int32_t first, int32_t end) {
    return (Span){max_int(span.first, first), min_int(span.end, end)};
}

bool canvas_take_steps(Canvas *canvas, size_t steps, Error *error) {
    canvas->steps += steps;
    return canvas->steps <= TILED_MAX_PAINT_STEPS ||
           error_set(error, "the shapes are too many or too large; the limit is %d steps",
                     TILED_MAX_PAINT_STEPS);
}

bool canvas_is_spent(const Canvas *canvas) {
    return canvas->steps > TILED_MAX_PAINT_STEPS || canvas->cells_decoded > TILED_MAX_TOTAL_CELLS;
}

void canvas_paint_cell(Canvas *canvas, int32_t x, int32_t y) {
    CellRange *range = &canvas->range;
    if (canvas->map == NULL) {
        *range = (CellRange){min_int(range->left, x), min_int(range->top, y),
                             max_int(range->right, x + 1), max_int(range->bottom, y + 1)};
    } else if (!map_is_wall(canvas->map, x - range->left, y - range->top)) {
        map_set_wall(canvas->map, x - range->left, y - range->top);
        canvas->walls_added++;
    }
}

static void paint_cells(Canvas *canvas, Span columns, Span rows) {
    if (canvas->map == NULL) {
        canvas_paint_cell(canvas, columns.first, rows.first);
        canvas_paint_cell(canvas, columns.end - 1, rows.end - 1);
        return;
    }
    columns = clip(columns, canvas->range.left, canvas->range.right);
    rows = clip(rows, canvas->range.top, canvas->range.bottom);
    for (int32_t y = rows.first; y < rows.end && columns.first < columns.end; y++) {
        canvas->steps += (size_t)(columns.end - columns.first);
        for (int32_t x = columns.first; x < columns.end; x++) {
            canvas_paint_cell(canvas, x, y);
        }
    }
}

bool canvas_paint_box(Canvas *canvas, TiledBox box, Error *error) {
    canvas->has_shapes = true;
    paint_cells(canvas, cells_covered(box.min.x, box.max.x), cells_covered(box.min.y, box.max.y));
    return canvas_take_steps(canvas, STEPS_PER_CROSSING, error);
}

typedef struct {
    Canvas *canvas;
    Outline outline;
    double *crossings; // room for one on each edge
} Scan;

static int compare_numbers(const void *a, const void *b) {
    const double left = *(const double *)a;
    const double right = *(const double *)b;
    return (left > right) - (left < right);
}

// Where the outline crosses the line through the centres of a row or column, in order.
static size_t find_crossings(const Scan *scan, int32_t line, bool is_row) {
    const Outline outline = scan->outline;
    const double level = line + 0.5;
    size_t count = 0;
    for (size_t i = outline.is_closed ? 0 : 1; i < outline.count; i++) {
        TiledPoint a = outline.points[(i > 0 ? i : outline.count) - 1];
        TiledPoint b = outline.points[i];
        if (!is_row) {
            a = (TiledPoint){a.y, a.x};
            b = (TiledPoint){b.y, b.x};
        }
        if ((a.y <= level) != (b.y <= level)) {
            scan->crossings[count++] = a.x + (b.x - a.x) * (level - a.y) / (b.y - a.y);
        }
    }
    qsort(scan->crossings, count, sizeof *scan->crossings, compare_numbers);
    scan->canvas->steps += outline.count + count * STEPS_PER_CROSSING;
    return count;
}

static void scan_line(const Scan *scan, int32_t line, bool is_row) {
    const size_t count = find_crossings(scan, line, is_row);
    // A closed outline is filled between pairs of crossings; an open one has no thickness.
    const size_t pair = scan->outline.is_closed ? 1 : 0;
    const Span this_line = {line, line + 1};
    for (size_t i = 0; i + pair < count; i += 1 + pair) {
        const Span span = cells_covered(scan->crossings[i], scan->crossings[i + pair]);
        if (is_row) {
            paint_cells(scan->canvas, span, this_line);
        } else if (span.end - span.first == 1) { // the rows have filled whatever is thicker
            paint_cells(scan->canvas, this_line, span);
        }
    }
}

static void scan_lines(const Scan *scan, Span lines, bool is_row) {
    for (int32_t line = lines.first; line < lines.end && !canvas_is_spent(scan->canvas); line++) {
        scan_line(scan, line, is_row);
    }
}

static bool is_under_a_cell(TiledBox bounds) {
    return bounds.max.x - bounds.min.x <= 1 && bounds.max.y - bounds.min.y <= 1;
}

bool canvas_paint_outline(Canvas *canvas, Outline outline, Error *error) {
    const TiledBox bounds = outline_bounds(outline);
    const double far = TILED_MAX_COORDINATE;
    for (size_t i = 0; i < outline.count; i++) {
        if (!(fabs(outline.points[i].x) <= far && fabs(outline.points[i].y) <= far)) {
            return error_set(error, "a shape lies too far out; the limit is %d tiles",
                             TILED_MAX_COORDINATE);
        }
    }
    if (canvas->map == NULL || is_under_a_cell(bounds)) {
        return canvas_paint_box(canvas, bounds, error);
    }
    Scan scan = {canvas, outline, allocation_try(outline.count, sizeof(double))};
    if (scan.crossings == NULL) {
        return false;
    }
    const CellRange range = canvas->range;
    scan_lines(&scan, clip(centres_between(bounds.min.y, bounds.max.y), range.top, range.bottom),
               true);
    scan_lines(&scan, clip(centres_between(bounds.min.x, bounds.max.x), range.left, range.right),
               false);
    free(scan.crossings);
    // A line's corner may lie between the centres of both its row and its column.
    for (size_t i = 1; !outline.is_closed && i + 1 < outline.count; i++) {
        canvas_paint_cell(canvas, to_cell(floor(outline.points[i].x)),
                          to_cell(floor(outline.points[i].y)));
    }
    canvas->has_shapes = true;
    return canvas_take_steps(canvas, outline.count, error);
}
