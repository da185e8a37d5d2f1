// route.h: a way round walls, seen from above. It searches a window of 64 by 64 tiles, so a search
// costs the same on any map.
#pragma once

#include "sim/motion/map.h"

enum { ROUTE_MAX_TILES = 192 };

// Zeroed is no route.
typedef struct {
    Tile tiles[ROUTE_MAX_TILES];
    int32_t count, next;
    Tile goal;
} Route;

// Leads to the goal, or as near to it as the window allows.
void route_plan(Route *route, const Map *map, Vec2 from, Vec2 goal);

// The point to drive straight at. It plans again when the goal has moved or the tank has strayed.
// False once the tank can get no nearer.
bool route_follow(Route *route, const Map *map, Vec2 position, Vec2 goal, Vec2 *waypoint);
