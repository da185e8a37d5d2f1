// homing.h: one tick of a missile or seeker. The server and prediction both call this.
#pragma once

#include "sim/motion/arena.h"

// With no target it flies straight.
Pose homing_step(const Rules *rules, BodyKind kind, Pose pose, Vec2 *acceleration,
                 const Vec2 *target);
float homing_speed(const Rules *rules, BodyKind kind);

// How an enemy sends one off. A turret's heading is its aim.
float homing_turn_launcher(const Rules *rules, Pose turret, Vec2 target);
Pose homing_muzzle(const Rules *rules, BodyKind launcher, Pose turret);

static inline BodyKind homing_fired_by(BodyKind launcher) {
    return body_specs[launcher].enemy.missile;
}
