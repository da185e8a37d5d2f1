// homing.h: one tick of a missile or seeker. The server and prediction both call this.
#pragma once

#include "sim/arena.h"

// With no target it flies straight.
Pose homing_step(const Rules *rules, BodyKind kind, Pose pose, Vec2 *acceleration,
                 const Vec2 *target);
float homing_speed(const Rules *rules, BodyKind kind);
