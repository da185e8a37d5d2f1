#include "sim/motion/drive.h"

static Rect hull(Vec2 position) {
    return rect_around(position, DRIVE_HALF_PX, DRIVE_HALF_PX);
}

// Where the centre is when the hull, stepping to `blocked`, rests against the tile it met.
static float flush_with_wall(float blocked, float step) {
    if (step > 0) {
        return (float)(map_tile_of(blocked + DRIVE_HALF_PX) * TILE_PX - DRIVE_HALF_PX);
    }
    return (float)((map_tile_of(blocked - DRIVE_HALF_PX) + 1) * TILE_PX + DRIVE_HALF_PX);
}

// `axis` points into *position. Returns false if a wall stopped it.
static bool step_axis(const Map *map, const Vec2 *position, float *axis, float step) {
    *axis += step;
    if (step == 0 || !map_box_hits_wall(map, hull(*position))) {
        return true;
    }
    *axis = flush_with_wall(*axis, step);
    return false;
}

// Returns whether it landed on something.
static bool move(DriveState *tank, const Map *map) {
    const Vec2 end = vec2_add(tank->position, tank->velocity);
    if (!map_box_hits_wall(map, rect_grow(rect_spanning(tank->position, end), DRIVE_HALF_PX))) {
        tank->position = end;
        return false;
    }
    const float longest = max_float(fabsf(tank->velocity.x), fabsf(tank->velocity.y));
    const int32_t steps = max_int(-floor_to_int(-longest), 1);
    Vec2 step = {tank->velocity.x / (float)steps, tank->velocity.y / (float)steps};
    bool landed = false;
    for (int32_t i = 0; i < steps; i++) {
        if (!step_axis(map, &tank->position, &tank->position.x, step.x)) {
            step.x = tank->velocity.x = 0;
        }
        if (!step_axis(map, &tank->position, &tank->position.y, step.y)) {
            landed = step.y > 0;
            step.y = tank->velocity.y = 0;
        }
    }
    return landed;
}

DriveState drive_step(DriveState tank, const DriveLaw *law, const Map *map, Vec2 stick, bool jump) {
    const Vec2 push = vec2_shorten((Vec2){stick.x, map->side_view ? 0 : stick.y}, 1);
    const Vec2 driven =
        vec2_scale(vec2_along(tank.velocity, push, law->acceleration), law->resistance);
    if (!map->side_view) {
        tank.velocity = driven;
        move(&tank, map);
        return tank;
    }
    const bool jumps = jump && tank.air_ticks < law->coyote_ticks;
    tank.velocity = (Vec2){driven.x, (jumps ? -law->jump : tank.velocity.y) + law->gravity};
    tank.air_ticks = move(&tank, map) ? 0 : min_int(tank.air_ticks + 1, law->coyote_ticks);
    return tank;
}
