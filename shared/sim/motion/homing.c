#include "sim/motion/homing.h"

#include "sim/content/tick.h"

float homing_speed(const Rules *rules, BodyKind kind) {
    return quantity_value(body_specs[kind].missile.speed, rules);
}

float homing_turn_rad(const Rules *rules, BodyKind kind) {
    return quantity_value(body_specs[kind].missile.turn, rules) * RAD_PER_DEG;
}

Pose homing_step(const Rules *rules, BodyKind kind, Pose pose, Vec2 *acceleration,
                 const Vec2 *target) {
    const float speed = homing_speed(rules, kind);
    if (target == NULL) {
        return motion_straight(pose, speed);
    }
    const float turn_rad = homing_turn_rad(rules, kind) * TICK_S;
    if (turn_rad > 0) {
        const float wanted_rad = angle_of(vec2_sub(*target, pose.position));
        pose.heading_rad = motion_turret(pose.heading_rad, wanted_rad, turn_rad);
        return motion_straight(pose, speed);
    }
    return body_specs[kind].missile.swings
               ? motion_missile(pose, acceleration, *target, speed, rules->missile_steering)
               : motion_seeker(pose, *target, speed);
}

float homing_turn_launcher(const Rules *rules, Pose turret, Vec2 target) {
    return motion_turret(turret.heading_rad, angle_of(vec2_sub(target, turret.position)),
                         rules->launcher_turn * RAD_PER_DEG * TICK_S);
}

Pose homing_muzzle(const Rules *rules, BodyKind launcher, Pose turret) {
    const float muzzle_px = quantity_value(body_specs[launcher].enemy.muzzle_px, rules);
    return (Pose){vec2_along(turret.position, angle_direction(turret.heading_rad), muzzle_px),
                  turret.heading_rad};
}
