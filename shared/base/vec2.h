// vec2.h: points, directions and upright rectangles. y points down.
#pragma once

#include <math.h>
#include <stdbool.h>

#include "base/scalar.h"

typedef struct {
    float x, y;
} Vec2;

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 v, float factor) {
    return (Vec2){v.x * factor, v.y * factor};
}

// from + direction * distance
static inline Vec2 vec2_along(Vec2 from, Vec2 direction, float distance) {
    return vec2_add(from, vec2_scale(direction, distance));
}

static inline Vec2 vec2_lerp(Vec2 from, Vec2 to, float share) {
    return vec2_along(from, vec2_sub(to, from), share);
}

static inline float vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// A quarter turn clockwise on screen.
static inline Vec2 vec2_right(Vec2 v) {
    return (Vec2){-v.y, v.x};
}

// Turns v by the angle of a unit vector.
static inline Vec2 vec2_rotate(Vec2 v, Vec2 by) {
    return (Vec2){v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}

static inline bool vec2_is_zero(Vec2 v) {
    return v.x == 0 && v.y == 0;
}

static inline float vec2_length(Vec2 v) {
    return sqrtf(vec2_dot(v, v));
}

static inline float vec2_distance(Vec2 a, Vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

static inline float vec2_distance_squared(Vec2 a, Vec2 b) {
    const Vec2 gap = vec2_sub(a, b);
    return vec2_dot(gap, gap);
}

// The unit of zero is zero.
static inline Vec2 vec2_unit(Vec2 v) {
    const float length = vec2_length(v);
    return length > 0 ? (Vec2){v.x / length, v.y / length} : (Vec2){0, 0};
}

static inline Vec2 vec2_shorten(Vec2 v, float max_length) {
    const float length = vec2_length(v);
    return length > max_length ? vec2_scale(v, max_length / length) : v;
}

typedef struct {
    Vec2 min, max;
} Rect;

static inline Rect rect_around(Vec2 centre, float half_width, float half_height) {
    return (Rect){{centre.x - half_width, centre.y - half_height},
                  {centre.x + half_width, centre.y + half_height}};
}

static inline Rect rect_including(Rect rect, Vec2 point) {
    return (Rect){{min_float(rect.min.x, point.x), min_float(rect.min.y, point.y)},
                  {max_float(rect.max.x, point.x), max_float(rect.max.y, point.y)}};
}

static inline Rect rect_spanning(Vec2 a, Vec2 b) {
    return rect_including((Rect){a, a}, b);
}

static inline Rect rect_grow(Rect rect, float margin) {
    return (Rect){{rect.min.x - margin, rect.min.y - margin},
                  {rect.max.x + margin, rect.max.y + margin}};
}

static inline Vec2 rect_centre(Rect rect) {
    return vec2_scale(vec2_add(rect.min, rect.max), 0.5F);
}

// Without short circuits: callers test many rectangles, and the answers are hard to predict.
static inline bool rect_overlaps(Rect a, Rect b) {
    return ((int)(a.min.x <= b.max.x) & (int)(a.max.x >= b.min.x) & (int)(a.min.y <= b.max.y) &
            (int)(a.max.y >= b.min.y)) != 0;
}

static inline bool rect_contains(Rect rect, Vec2 point) {
    return rect_overlaps(rect, (Rect){point, point});
}

static inline Vec2 rect_clamp(Rect rect, Vec2 point) {
    return (Vec2){clamp_float(point.x, rect.min.x, rect.max.x),
                  clamp_float(point.y, rect.min.y, rect.max.y)};
}
