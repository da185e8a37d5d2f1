#include "sim/motion/motion.h"

#include "sim/content/tick.h"

Pose motion_plane(Pose pose, Vec2 stick, float speed, float ease) {
    if (vec2_is_zero(stick)) {
        return pose;
    }
    return (Pose){vec2_along(pose.position, vec2_shorten(stick, 1), speed * TICK_S),
                  angle_ease(pose.heading_rad, angle_of(stick), ease)};
}

Pose motion_tank(Pose pose, Vec2 target, float speed, float ease) {
    const Vec2 direction = vec2_unit(vec2_sub(target, pose.position));
    return (Pose){vec2_along(pose.position, direction, speed * TICK_S),
                  angle_ease(pose.heading_rad, angle_of(direction), ease * TICK_S)};
}

Pose motion_missile(Pose pose, Vec2 *acceleration, Vec2 target, float speed, float steering) {
    const Vec2 current = vec2_scale(angle_direction(pose.heading_rad), speed);
    const Vec2 wanted = vec2_scale(vec2_unit(vec2_sub(target, pose.position)), speed);
    *acceleration = vec2_along(*acceleration, vec2_unit(vec2_sub(wanted, current)), steering);
    const Vec2 velocity = vec2_shorten(vec2_along(current, *acceleration, TICK_S), speed);
    return (Pose){vec2_along(pose.position, velocity, TICK_S), angle_of(velocity)};
}

Pose motion_seeker(Pose pose, Vec2 target, float speed) {
    const Vec2 gap = vec2_sub(target, pose.position);
    if (vec2_is_zero(gap)) {
        return pose;
    }
    const float step = speed * TICK_S;
    return (Pose){vec2_length(gap) <= step ? target
                                           : vec2_along(pose.position, vec2_unit(gap), step),
                  angle_of(gap)};
}

Pose motion_straight(Pose pose, float speed) {
    return (Pose){vec2_along(pose.position, angle_direction(pose.heading_rad), speed * TICK_S),
                  pose.heading_rad};
}

float motion_turret(float heading_rad, float wanted_rad, float rad_per_tick) {
    const float gap_rad = angle_wrap(wanted_rad - heading_rad);
    return angle_wrap(heading_rad + clamp_float(gap_rad, -rad_per_tick, rad_per_tick));
}

Vec2 motion_pointer_stick(Vec2 position, Vec2 pointer, float speed) {
    return vec2_shorten(vec2_scale(vec2_sub(pointer, position), 1 / (speed * TICK_S)), 1);
}

// Mirrors one axis in an edge that the shot is `beyond_px` past.
static void reflect(float *position, float *direction, int32_t *bounces_left, float edge,
                    float beyond_px) {
    if (beyond_px > 0 && *bounces_left > 0) {
        *position = 2 * edge - *position;
        *direction = -*direction;
        --*bounces_left;
    }
}

static ShotState reflect_in_box(ShotState shot, uint32_t edges, Rect box) {
    float *x = &shot.position.x;
    float *y = &shot.position.y;
    if (edges & EDGE_LEFT) {
        reflect(x, &shot.direction.x, &shot.bounces_left, box.min.x, box.min.x - *x);
    }
    if (edges & EDGE_RIGHT) {
        reflect(x, &shot.direction.x, &shot.bounces_left, box.max.x, *x - box.max.x);
    }
    if (edges & EDGE_TOP) {
        reflect(y, &shot.direction.y, &shot.bounces_left, box.min.y, box.min.y - *y);
    }
    if (edges & EDGE_BOTTOM) {
        reflect(y, &shot.direction.y, &shot.bounces_left, box.max.y, *y - box.max.y);
    }
    return shot;
}

static Vec2 direction_or(Vec2 v, Vec2 fallback) {
    return vec2_is_zero(v) ? fallback : vec2_unit(v);
}

ShotState motion_shot(ShotState shot, const ShotLaw *law, Rect box, Vec2 target) {
    shot.speed =
        clamp_float(shot.speed + law->acceleration * TICK_S, law->min_speed, law->max_speed);
    if (law->turn_rad != 0) {
        shot.direction = vec2_rotate(shot.direction, angle_direction(law->turn_rad * TICK_S));
    }
    Vec2 velocity = vec2_scale(shot.direction, shot.speed);
    if (law->gravity != 0) {
        velocity.y += law->gravity * TICK_S;
        shot.speed = vec2_length(velocity);
        shot.direction = direction_or(velocity, shot.direction);
    }
    shot.position = vec2_along(shot.position, velocity, TICK_S);

    ShotState reflected = reflect_in_box(shot, law->edges, box);
    if (law->reaim && reflected.bounces_left != shot.bounces_left) {
        reflected.direction =
            direction_or(vec2_sub(target, reflected.position), reflected.direction);
    }
    return reflected;
}

PolarState motion_polar(PolarState polar, float speed, float turn_rad_per_s) {
    polar.radius_px += speed * TICK_S;
    polar.heading_rad = angle_wrap(polar.heading_rad + turn_rad_per_s * TICK_S);
    return polar;
}

Vec2 motion_polar_position(PolarState polar) {
    return vec2_along(polar.origin, angle_direction(polar.heading_rad), polar.radius_px);
}
