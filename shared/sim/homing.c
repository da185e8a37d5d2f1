#include "sim/homing.h"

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
