// ledges.h: a way from ledge to ledge, seen from the side. The search proposes leaps by the size of
// a jump; leap.h finds out whether one can really be made.
#pragma once

#include "sim/motion/arena.h"

enum { LEDGES_MAX_RISE = 12, LEDGES_MAX_DROP = 12, LEDGES_MAX_FAILED = 12 };

// From standing on one tile to standing on another.
typedef struct {
    Tile from, to;
} Hop;

typedef struct {
    int32_t rise_tiles; // the highest ledge that a jump gains
    // How many tiles across a jump carries, by how many it ends below `LEDGES_MAX_RISE` up.
    uint8_t across_tiles[LEDGES_MAX_RISE + LEDGES_MAX_DROP + 1];
    Hop failed[LEDGES_MAX_FAILED];
    uint32_t failed_count;
} Ledges;

void ledges_measure_jump(Ledges *ledges, const DriveLaw *law);
// Later searches avoid this hop, until newer failures push it out.
void ledges_note_failure(Ledges *ledges, Hop hop);

// The first hop on the way to the goal, or to the nearest place to it. If walking is enough, both
// ends of the hop are where to walk to.
Hop ledges_first_hop(const Ledges *ledges, const Map *map, Tile start, Vec2 goal);

static inline bool tile_equal(Tile a, Tile b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool ledges_can_stand(const Map *map, int32_t x, int32_t y) {
    return !map_is_wall(map, x, y) && map_is_wall(map, x, y + 1);
}
