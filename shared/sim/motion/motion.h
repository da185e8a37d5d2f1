// motion.h: how each kind of thing moves in one tick. Pure, and shared by server, prediction and
// bots. Speeds are px/s.
#pragma once

#include "base/angle.h"
#include "sim/content/shot_law.h"

typedef struct {
    Vec2 position;
    float heading_rad;
} Pose;

Pose motion_plane(Pose pose, Vec2 stick, float speed, float ease);

// Moves straight at the target while the hull comes round by `ease` of the way each second.
Pose motion_tank(Pose pose, Vec2 target, float speed, float ease);

// `acceleration` starts at zero and is never reset, which is what makes missiles swing wide.
Pose motion_missile(Pose pose, Vec2 *acceleration, Vec2 target, float speed, float steering);

// Neither slows as it closes nor overshoots.
Pose motion_seeker(Pose pose, Vec2 target, float speed);

Pose motion_straight(Pose pose, float speed);

// The heading one tick later. Turns the short way and never overshoots.
float motion_turret(float heading_rad, float wanted_rad, float rad_per_tick);

// The stick that heads for a pointer at full speed, and on the last step covers only the remainder.
Vec2 motion_pointer_stick(Vec2 position, Vec2 pointer, float speed);

typedef struct {
    Vec2 position;
    Vec2 direction; // of length 1
    float speed;
    int32_t bounces_left;
} ShotState;

ShotState motion_shot(ShotState shot, const ShotLaw *law, Rect box, Vec2 target);

typedef struct {
    Vec2 origin;
    float radius_px;
    float heading_rad;
} PolarState;

PolarState motion_polar(PolarState polar, float speed, float turn_rad_per_s);
Vec2 motion_polar_position(PolarState polar);
