// ballistics.h: where to point a gun so that its shot meets a moving target.
#pragma once

#include "sim/motion/arena.h"

typedef struct {
    Vec2 position;
    Vec2 velocity; // px/s
} MovingPoint;

typedef struct {
    bool in_range;
    Vec2 toward;  // the point to aim at, which is above the target when shots fall
    Vec2 meeting; // where the target will be
    float flight_s;
} Solution;

// Under gravity there are two answers: flat and quick, or with `lob`, high and slow.
Solution ballistics_solve(const ShotSpec *spec, Vec2 from, MovingPoint point, bool lob);

// Whether the shot gets to the meeting without touching a wall.
bool ballistics_path_is_clear(const Map *map, Vec2 from, const Solution *solution);
