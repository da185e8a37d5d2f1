#include "sim/modes/ground.h"

#include "base/memory.h"
#include "sim/world/bodies.h"

// A tank keeps to one way round an obstacle until it has been clear of it for this long.
enum { DETOUR_TICKS = 90 };

// Enemies turn on the spot, so each needs the circle that holds its shape.
static bool is_blocked(const World *world, BodyKind kind, const Body *self, Vec2 position) {
    const Arena *arena = world->arena;
    const Shape shape = arena->shapes[kind];
    const float half_px = max_float(shape.half_length_px, shape.half_width_px) + shape.radius_px;
    // A missile can hit it, but is nothing to drive round.
    const LayerMask meets = arena->meets[body_layer(kind)] & ~LAYER_BIT(LAYER_MISSILES);
    if ((meets & LAYER_BIT(LAYER_WALLS)) != 0 &&
        map_box_hits_wall(&arena->map, rect_around(position, half_px, half_px))) {
        return true;
    }
    // Others have moved up to a step since they were indexed.
    const float search_px = shape_reach_px(shape) + arena->top_enemy_speed * TICK_S;
    BodyQuery query;
    bodies_query(&query, world, meets, rect_around(position, search_px, search_px));
    for (const Body *other; (other = bodies_next(&query)) != NULL;) {
        const float distance = vec2_distance(position, other->pose.position);
        const bool touches =
            distance < shape_reach_px(shape) + shape_reach_px(arena->shapes[other->kind]);
        const bool leaves =
            self != NULL && distance > vec2_distance(self->pose.position, other->pose.position);
        if (other != self && touches && !leaves && !body_strafes(other->kind)) {
            return true;
        }
    }
    return false;
}

bool ground_has_room(const World *world, BodyKind kind, Vec2 position) {
    return !is_blocked(world, kind, NULL, position);
}

static Pose advance(const World *world, const Body *tank, Vec2 toward, float turn_deg) {
    const Rules *rules = &world->arena->rules;
    const Vec2 turned = vec2_rotate(toward, angle_direction(turn_deg * RAD_PER_DEG));
    return motion_tank(tank->pose, vec2_add(tank->pose.position, turned),
                       quantity_value(body_specs[tank->kind].enemy.speed, rules), rules->tank_ease);
}

void ground_drive(const World *world, Body *tank, Vec2 target) {
    static const float swerves_deg[] = {0, 30, 60, 90, 120, 150};
    const Vec2 toward = vec2_sub(target, tank->pose.position);
    if (tank->detour_ticks == 0) {
        const bool right_is_open =
            !is_blocked(world, tank->kind, tank, advance(world, tank, toward, 60).position);
        tank->detour_side = right_is_open ? 1.0F : -1.0F;
    }
    for (size_t i = 0; i < COUNT_OF(swerves_deg); i++) {
        const Pose pose = advance(world, tank, toward, swerves_deg[i] * tank->detour_side);
        if (!is_blocked(world, tank->kind, tank, pose.position)) {
            tank->pose = pose;
            tank->detour_ticks = i > 0 ? DETOUR_TICKS : tick_down(tank->detour_ticks);
            return;
        }
    }
    tank->detour_side = -tank->detour_side;
    tank->detour_ticks = DETOUR_TICKS;
}
