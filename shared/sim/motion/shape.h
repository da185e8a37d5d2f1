// shape.h: swept tests between circles, capsules and boxes, which are all rounded boxes.
#pragma once

#include "base/vec2.h"

typedef struct {
    float half_length_px; // along the heading, without the radius
    float half_width_px;
    float radius_px;
} Shape;

// A shape moving in a straight line during one tick.
typedef struct {
    Shape shape;
    float heading_rad;
    Vec2 from, to;
} Sweep;

// The radius of a circle that holds the shape at any heading.
static inline float shape_reach_px(Shape shape) {
    return vec2_length((Vec2){shape.half_length_px, shape.half_width_px}) + shape.radius_px;
}

// Whether they touch during the tick, at any speed, and the share of the tick when they first do.
bool sweeps_meet(const Sweep *a, const Sweep *b, float *when);
