#include "sim/motion/homing.h"

#include "sim/content/tick.h"

enum { SEEKER_MUZZLE_PX = 24 };

float homing_speed(const Rules *rules, BodyKind kind) {
    return kind == BODY_SEEKER ? rules->seeker_speed : rules->missile_speed;
}

Pose homing_step(const Rules *rules, BodyKind kind, Pose pose, Vec2 *acceleration,
                 const Vec2 *target) {
    const float speed = homing_speed(rules, kind);
    if (target == NULL) {
        return motion_straight(pose, speed);
    }
    return kind == BODY_SEEKER
               ? motion_seeker(pose, *target, speed)
               : motion_missile(pose, acceleration, *target, speed, rules->missile_steering);
}

float homing_turn_launcher(const Rules *rules, Pose turret, Vec2 target) {
    return motion_turret(turret.heading_rad, angle_of(vec2_sub(target, turret.position)),
                         rules->launcher_turn * RAD_PER_DEG * TICK_S);
}

Pose homing_muzzle(const Rules *rules, BodyKind launcher, Pose turret) {
    const float muzzle_px =
        launcher == BODY_LAUNCHER ? SEEKER_MUZZLE_PX : rules->launcher_muzzle_px;
    return (Pose){vec2_along(turret.position, angle_direction(turret.heading_rad), muzzle_px),
                  turret.heading_rad};
}
