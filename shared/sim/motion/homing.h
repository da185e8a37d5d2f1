// homing.h: one tick of a missile or seeker. The server and prediction both call this.
#pragma once

#include "sim/motion/arena.h"

// With no target it flies straight.
Pose homing_step(const Rules *rules, BodyKind kind, Pose pose, Vec2 *acceleration,
                 const Vec2 *target);
float homing_speed(const Rules *rules, BodyKind kind);
// Each second; 0 for one that swings wide or turns at once.
float homing_turn_rad(const Rules *rules, BodyKind kind);

// Whether a missile loses a target who is dodging, and whether it then fights for them.
static inline bool homing_is_shaken_off(const Rules *rules, Vec2 missile, Vec2 target) {
    return vec2_distance(missile, target) <= rules->dodge_range_px;
}

static inline bool homing_changes_sides(const Rules *rules, Side missile) {
    return rules->dodge_turns_missiles && missile.team == TEAM_ENEMY;
}

// How an enemy sends one off. A turret's heading is its aim.
float homing_turn_launcher(const Rules *rules, Pose turret, Vec2 target);
Pose homing_muzzle(const Rules *rules, BodyKind launcher, Pose turret);

static inline BodyKind homing_fired_by(BodyKind launcher) {
    return body_specs[launcher].enemy.missile;
}
