#include "sim/motion/shape.h"

#include "base/angle.h"

// Two rounded boxes touch when the gap between their centres is within both radii of the polygon
// made by adding up their half-axes. So one test serves circles, capsules and boxes.
enum { MAX_AXES = 4, MAX_APPROACH_STEPS = 16 };
static const float touching_px = 0.01F;

typedef struct {
    Vec2 axes[MAX_AXES]; // no two parallel
    int32_t count;
} Polygon;

static void add_axis(Polygon *polygon, Vec2 axis) {
    if (vec2_is_zero(axis)) {
        return;
    }
    for (int32_t i = 0; i < polygon->count; i++) {
        Vec2 *other = &polygon->axes[i];
        if (fabsf(vec2_cross(*other, axis)) < touching_px) {
            *other = vec2_along(*other, axis, vec2_dot(*other, axis) < 0 ? -1.0F : 1.0F);
            return;
        }
    }
    polygon->axes[polygon->count++] = axis;
}

static void add_shape(Polygon *polygon, const Sweep *sweep) {
    if (sweep->shape.half_length_px > 0 || sweep->shape.half_width_px > 0) {
        const Vec2 forward = angle_direction(sweep->heading_rad);
        add_axis(polygon, vec2_scale(forward, sweep->shape.half_length_px));
        add_axis(polygon, vec2_scale(vec2_right(forward), sweep->shape.half_width_px));
    }
}

// From the nearest point of the polygon to `point`; zero inside it.
static Vec2 offset_from(const Polygon *polygon, Vec2 point) {
    Vec2 nearest = point;
    bool inside = polygon->count > 1;
    for (int32_t i = 0; i < polygon->count; i++) {
        // Of the two edges along this axis, take the one that faces the point.
        const Vec2 axis = polygon->axes[i];
        const float facing = vec2_cross(axis, point) < 0 ? -1.0F : 1.0F;
        Vec2 from_middle = point;
        for (int32_t j = 0; j < polygon->count; j++) {
            if (j != i) {
                const bool outward = vec2_cross(axis, polygon->axes[j]) * facing > 0;
                from_middle = vec2_along(from_middle, polygon->axes[j], outward ? -1.0F : 1.0F);
            }
        }
        inside = inside && vec2_cross(axis, from_middle) * facing <= 0;
        const float along = clamp_float(vec2_dot(from_middle, axis) / vec2_dot(axis, axis), -1, 1);
        const Vec2 offset = vec2_along(from_middle, axis, -along);
        if (vec2_dot(offset, offset) < vec2_dot(nearest, nearest)) {
            nearest = offset;
        }
    }
    return inside ? (Vec2){0, 0} : nearest;
}

bool sweeps_meet(const Sweep *a, const Sweep *b, float *when) {
    const Vec2 start = vec2_sub(a->from, b->from);
    const Vec2 travel = vec2_sub(vec2_sub(a->to, b->to), start);
    Polygon polygon = {0};
    add_shape(&polygon, a);
    add_shape(&polygon, b);

    // The gap is convex in time, so Newton's method closes in on the first touch from before it.
    *when = 0;
    for (int32_t step = 0; step < MAX_APPROACH_STEPS; step++) {
        const Vec2 offset = offset_from(&polygon, vec2_along(start, travel, *when));
        const float distance = vec2_length(offset);
        const float gap = distance - a->shape.radius_px - b->shape.radius_px;
        if (gap <= touching_px) {
            return true;
        }
        const float closing = -vec2_dot(offset, travel) / distance;
        if (gap > closing * (1 - *when)) {
            return false;
        }
        *when += gap / closing;
    }
    return true;
}
