#include "ai/route.h"

#include <stdlib.h>

#include "sim/motion/drive.h"

enum { WINDOW = 64, MAX_RINGS = 512, LOOK_AHEAD_TILES = 5, GOAL_DRIFT_TILES = 3 };

// A breadth-first search with a bit per tile, which grows a whole row in a few instructions. The
// rows have an empty one above and below.
typedef struct {
    int32_t left, top;
    uint64_t unseen[WINDOW + 2];
    // Each tile's distance from the start, modulo 3, which is enough to tell the way back.
    uint64_t rings[3][WINDOW + 2];
} Flood;

typedef struct {
    int32_t column, row;
} Cell;

// The tile that holds a point, or the nearest one on the map.
static Tile tile_at(const Map *map, Vec2 point) {
    const Vec2 inside = rect_clamp(rect_grow(map_bounds(map), -1), point);
    return (Tile){(uint16_t)map_tile_of(inside.x), (uint16_t)map_tile_of(inside.y)};
}

// Leans toward the goal, but keeps room behind the start for a detour.
static int32_t window_start(int32_t from, int32_t goal, int32_t size) {
    const int32_t centre = from + clamp_int((goal - from) / 2, -WINDOW / 4, WINDOW / 4);
    return clamp_int(centre - WINDOW / 2, 0, max_int(size - WINDOW, 0));
}

static uint64_t open_tiles_in_row(const Map *map, int32_t left, int32_t y) {
    const int32_t count = min_int(map->width - left, WINDOW);
    const int32_t first = y * map->width + left;
    const uint8_t *bytes = &map->walls[first / 8];
    uint64_t walls = (uint64_t)(*bytes++ >> (first % 8));
    for (int32_t filled = 8 - first % 8; filled < count; filled += 8) {
        walls |= (uint64_t)*bytes++ << filled;
    }
    return ~walls & (UINT64_MAX >> (WINDOW - count));
}

static bool has_cell(const uint64_t *rows, Cell cell) {
    return (uint32_t)cell.column < WINDOW && (uint32_t)cell.row <= WINDOW &&
           ((rows[cell.row] >> cell.column) & 1) != 0;
}

// Stops early on reaching the goal.
static void flood_from(Flood *flood, Cell start, Cell goal) {
    uint64_t front[WINDOW + 2] = {0};
    front[start.row] = flood->rings[0][start.row] = UINT64_C(1) << start.column;
    flood->unseen[start.row] &= ~front[start.row];
    int32_t first = start.row;
    int32_t last = start.row;
    for (int32_t ring = 1; ring < MAX_RINGS && first <= last && !has_cell(front, goal); ring++) {
        const int32_t from = max_int(first - 1, 1);
        const int32_t to = min_int(last + 1, WINDOW);
        uint64_t *reached = flood->rings[ring % 3];
        uint64_t above = 0;
        first = WINDOW;
        last = 0;
        for (int32_t row = from; row <= to; row++) {
            const uint64_t here = front[row];
            front[row] = (here << 1 | here >> 1 | above | front[row + 1]) & flood->unseen[row];
            flood->unseen[row] &= ~front[row];
            reached[row] |= front[row];
            above = here;
            first = front[row] != 0 ? min_int(first, row) : first;
            last = front[row] != 0 ? row : last;
        }
    }
}

static Cell nearest_reached(const Flood *flood, Cell start, Cell goal) {
    const int32_t column = clamp_int(goal.column, 0, WINDOW - 1);
    Cell best = start;
    int32_t best_squared = INT32_MAX;
    for (int32_t row = 1; row <= WINDOW; row++) {
        const uint64_t reached = flood->rings[0][row] | flood->rings[1][row] | flood->rings[2][row];
        if (reached == 0) {
            continue;
        }
        const uint64_t rightward = reached >> column;
        const uint64_t leftward = reached << (WINDOW - 1 - column);
        const int32_t right = rightward != 0 ? __builtin_ctzll(rightward) : WINDOW;
        const int32_t left = leftward != 0 ? __builtin_clzll(leftward) : WINDOW;
        const Cell cell = {right < left ? column + right : column - left, row};
        const int32_t dx = cell.column - goal.column;
        const int32_t squared = dx * dx + (row - goal.row) * (row - goal.row);
        if (squared < best_squared) {
            best_squared = squared;
            best = cell;
        }
    }
    return best;
}

// Of the neighbours one ring further in, the one most in line with the start, so that a route
// crosses open ground diagonally.
static Cell step_back(const Flood *flood, Cell cell, Cell start) {
    static const Cell ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const int32_t ring = has_cell(flood->rings[1], cell) + 2 * has_cell(flood->rings[2], cell);
    Cell best = start;
    int32_t best_gain = INT32_MIN;
    for (int32_t i = 0; i < 4; i++) {
        const Cell next = {cell.column + ways[i].column, cell.row + ways[i].row};
        const int32_t gain =
            ways[i].column * (start.column - cell.column) + ways[i].row * (start.row - cell.row);
        if (gain > best_gain && has_cell(flood->rings[(ring + 2) % 3], next)) {
            best_gain = gain;
            best = next;
        }
    }
    return best;
}

void route_plan(Route *route, const Map *map, Vec2 from, Vec2 goal) {
    const Tile here = tile_at(map, from);
    route->goal = tile_at(map, goal);
    Flood flood = {.left = window_start(here.x, route->goal.x, map->width),
                   .top = window_start(here.y, route->goal.y, map->height)};
    for (int32_t row = 0; row < min_int(map->height - flood.top, WINDOW); row++) {
        flood.unseen[row + 1] = open_tiles_in_row(map, flood.left, flood.top + row);
    }
    const Cell start = {here.x - flood.left, here.y - flood.top + 1};
    const Cell end = {route->goal.x - flood.left, route->goal.y - flood.top + 1};
    flood_from(&flood, start, end);

    Tile backward[MAX_RINGS];
    int32_t length = 0;
    for (Cell cell = nearest_reached(&flood, start, end);
         cell.column != start.column || cell.row != start.row;
         cell = step_back(&flood, cell, start)) {
        backward[length++] =
            (Tile){(uint16_t)(flood.left + cell.column), (uint16_t)(flood.top + cell.row - 1)};
    }
    route->next = 0;
    route->count = min_int(length, ROUTE_MAX_TILES);
    for (int32_t i = 0; i < route->count; i++) {
        route->tiles[i] = backward[length - 1 - i];
    }
}

// Casts from the two corners that stick out furthest across the way.
static bool can_drive_straight(const Map *map, Vec2 from, Vec2 to) {
    const float half_px = DRIVE_HALF_PX - 1;
    const Vec2 corner = {half_px, (to.x > from.x) == (to.y > from.y) ? -half_px : half_px};
    return !map_raycast(map, vec2_add(from, corner), vec2_add(to, corner)).hit &&
           !map_raycast(map, vec2_sub(from, corner), vec2_sub(to, corner)).hit;
}

static int32_t tiles_apart(Tile a, Tile b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

// Moves on to the furthest tile in reach that the tank can drive straight to. False if it is lost.
static bool advance(Route *route, const Map *map, Vec2 position) {
    const Tile here = tile_at(map, position);
    for (int32_t i = min_int(route->next + 3, route->count - 1); i >= max_int(route->next - 2, 0);
         i--) {
        const int32_t apart = tiles_apart(here, route->tiles[i]);
        if (apart == 0) {
            route->next = i + 1;
            return route->next < route->count;
        }
        if (apart == 1 || (apart <= LOOK_AHEAD_TILES &&
                           can_drive_straight(map, position, map_tile_centre(route->tiles[i])))) {
            route->next = i;
            return true;
        }
    }
    return false;
}

bool route_follow(Route *route, const Map *map, Vec2 position, Vec2 goal, Vec2 *waypoint) {
    if (tiles_apart(route->goal, tile_at(map, goal)) > GOAL_DRIFT_TILES ||
        !advance(route, map, position)) {
        route_plan(route, map, position, goal);
        if (!advance(route, map, position)) {
            return false;
        }
    }
    *waypoint = map_tile_centre(route->tiles[route->next]);
    return true;
}
