// drive.h: a player's tank among walls, from above or from the side. Everything is per tick.
#pragma once

#include "sim/motion/map.h"

// Half the square that meets walls. A tank fits through a gap of one tile.
enum { DRIVE_HALF_PX = 13 };

typedef struct {
    float acceleration, resistance, gravity, jump;
    int32_t coyote_ticks;
} DriveLaw;

typedef struct {
    Vec2 position, velocity;
    int32_t air_ticks; // since it last stood on ground; stops counting at coyote_ticks
} DriveState;

// On a side-view map the stick's y is ignored; on others, so is `jump`.
DriveState drive_step(DriveState tank, const DriveLaw *law, const Map *map, Vec2 stick, bool jump);
