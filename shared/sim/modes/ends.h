// ends.h: each of two teams' end of a map: its base, and where its players appear. What the map
// marks is used, and the rest is placed.
#pragma once

#include "sim/world/state.h"

enum { END_MAX_TILES = 1024 };

typedef struct {
    Vec2 base;
    Tile tiles[END_MAX_TILES]; // in its half; the first `start_count` are at the end itself
    uint32_t count, start_count;
} End;

// In the order of team_index.
typedef struct {
    End of[2];
} Ends;

// Call after versus_start.
void ends_find(const World *world, Ends *ends);
// A player's first vehicle starts at their team's end, and later ones anywhere in its half.
Vec2 ends_spawn_point(World *world, const Ends *ends, Side side);
// At the team's end, whichever vehicle it is.
Vec2 ends_start_point(World *world, const Ends *ends, Side side);

// The centre of the nearest tile in play, and from above one with room round it, if that is near.
// Opposite points of a symmetric map give opposite tiles.
Vec2 ends_nearest_floor(const World *world, Vec2 point);
// Where a tank at `point` comes to rest: from the side, on the ground below.
Vec2 ends_settle(const Map *map, Vec2 point);
