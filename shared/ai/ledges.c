#include "ai/ledges.h"

#include <float.h>

#include "sim/content/tick.h"

enum { WINDOW_WIDTH = 128, WINDOW_HEIGHT = 128, MAX_PLACES = 768, MAX_ACROSS = 12 };

typedef struct {
    Tile tile;
    Hop first; // on the way there
} Place;

// Breadth first, by the number of hops. A ledge is added whole, as walking along it is free.
typedef struct {
    const Ledges *ledges;
    const Map *map;
    Tile start;
    Vec2 goal;
    uint64_t seen[WINDOW_HEIGHT][WINDOW_WIDTH / 64];
    Place places[MAX_PLACES];
    int32_t count;
    Hop best;
    float best_squared;
} Search;

void ledges_measure_jump(Ledges *ledges, const DriveLaw *law) {
    *ledges = (Ledges){0};
    Vec2 position = {0, 0};
    Vec2 velocity = {0, -law->jump};
    for (int32_t tick = 0; tick < 3 * TICKS_PER_S; tick++) {
        velocity.x = (velocity.x + law->acceleration) * law->resistance;
        velocity.y += law->gravity;
        position = vec2_add(position, velocity);
        const float drop_tiles =
            clamp_float(position.y / TILE_PX, -LEDGES_MAX_RISE, LEDGES_MAX_DROP + 1);
        const int32_t rise = floor_to_int(-drop_tiles);
        ledges->rise_tiles = max_int(ledges->rise_tiles, rise);
        // A tank can hang over the edge at both ends, which is worth more than a tile.
        const float across_tiles = min_float(position.x / TILE_PX + 1.5F, MAX_ACROSS);
        for (int32_t drop = -rise; drop <= LEDGES_MAX_DROP; drop++) {
            ledges->across_tiles[LEDGES_MAX_RISE + drop] = (uint8_t)across_tiles;
        }
    }
}

void ledges_note_failure(Ledges *ledges, Hop hop) {
    ledges->failed[ledges->failed_count++ % LEDGES_MAX_FAILED] = hop;
}

static bool has_failed(const Ledges *ledges, Hop hop) {
    for (uint32_t i = 0; i < min_uint(ledges->failed_count, LEDGES_MAX_FAILED); i++) {
        if (tile_equal(ledges->failed[i].from, hop.from) &&
            tile_equal(ledges->failed[i].to, hop.to)) {
            return true;
        }
    }
    return false;
}

static int32_t jump_across_tiles(const Ledges *ledges, int32_t drop) {
    return ledges->across_tiles[LEDGES_MAX_RISE + min_int(drop, LEDGES_MAX_DROP)];
}

// False if the tile is known already, or there is no room for it.
static bool add_place(Search *search, int32_t x, int32_t y, const Hop *first) {
    const uint32_t column = (uint32_t)(x - search->start.x + WINDOW_WIDTH / 2);
    const uint32_t row = (uint32_t)(y - search->start.y + WINDOW_HEIGHT / 2);
    const uint64_t bit = UINT64_C(1) << (column % 64);
    if (column >= WINDOW_WIDTH || row >= WINDOW_HEIGHT || search->count == MAX_PLACES ||
        (search->seen[row][column / 64] & bit) != 0) {
        return false;
    }
    search->seen[row][column / 64] |= bit;
    const Tile tile = {(uint16_t)x, (uint16_t)y};
    const Place place = {tile, first != NULL ? *first : (Hop){tile, tile}};
    search->places[search->count++] = place;
    const float squared = vec2_distance_squared(map_tile_centre(tile), search->goal);
    if (squared < search->best_squared) {
        search->best_squared = squared;
        search->best = place.first;
    }
    return true;
}

// Outward from `tile`, so that the nearest take-off is tried first.
static void add_ledge(Search *search, Tile tile, const Hop *first) {
    bool leftward = add_place(search, tile.x, tile.y, first);
    bool rightward = leftward;
    for (int32_t out = 1; leftward || rightward; out++) {
        leftward = leftward && ledges_can_stand(search->map, tile.x - out, tile.y) &&
                   add_place(search, tile.x - out, tile.y, first);
        rightward = rightward && ledges_can_stand(search->map, tile.x + out, tile.y) &&
                    add_place(search, tile.x + out, tile.y, first);
    }
}

static void try_landing(Search *search, const Place *place, int32_t x, int32_t y, int32_t across) {
    while (!map_is_wall(search->map, x, y + 1)) {
        y++;
    }
    const Hop hop = {place->tile, {(uint16_t)x, (uint16_t)y}};
    if (across <= jump_across_tiles(search->ledges, y - place->tile.y) &&
        !has_failed(search->ledges, hop)) {
        const bool walked_here = tile_equal(place->first.from, place->first.to);
        add_ledge(search, hop.to, walked_here ? &hop : &place->first);
    }
}

// Every way of going straight up, then across, then straight down.
static void try_hops(Search *search, const Place *place, int32_t way) {
    const Map *map = search->map;
    const Tile from = place->tile;
    const int32_t furthest = jump_across_tiles(search->ledges, 0);
    int32_t open_below = 0; // how far the row below went: drops from there are known already
    for (int32_t rise = 0;
         rise <= search->ledges->rise_tiles && !map_is_wall(map, from.x, from.y - rise); rise++) {
        const int32_t y = from.y - rise;
        int32_t across = 1;
        for (; across <= furthest && !map_is_wall(map, from.x + way * across, y); across++) {
            if (across > open_below) {
                try_landing(search, place, from.x + way * across, y, across);
            }
            // Along the ground, the ledge's last tile is the better take-off.
            if (rise == 0 && ledges_can_stand(map, from.x + way, y)) {
                break;
            }
        }
        open_below = across - 1;
    }
}

Hop ledges_first_hop(const Ledges *ledges, const Map *map, Tile start, Vec2 goal) {
    Search search = {.ledges = ledges,
                     .map = map,
                     .start = start,
                     .goal = goal,
                     .best = {start, start},
                     .best_squared = FLT_MAX};
    add_ledge(&search, start, NULL);
    for (int32_t i = 0; i < search.count && search.best_squared > TILE_PX * TILE_PX / 2.0F; i++) {
        try_hops(&search, &search.places[i], -1);
        try_hops(&search, &search.places[i], 1);
    }
    return search.best;
}
