// angle.h: headings in radians, 0 along +x and growing toward +y. The trigonometry is our own,
// accurate to 1e-6, because libm's last bits differ between machines.
#pragma once

#include <stdint.h>

#include "base/vec2.h"

#define ANGLE_PI 3.14159265358979F
#define ANGLE_TAU (2 * ANGLE_PI)
#define RAD_PER_DEG (ANGLE_PI / 180)

// Brings an angle into ±pi.
static inline float angle_wrap(float rad) {
    return fabsf(rad) <= ANGLE_PI ? rad : rad - ANGLE_TAU * (float)round_to_int(rad / ANGLE_TAU);
}

// Covers `weight` of the short way from one heading to another.
static inline float angle_ease(float from_rad, float to_rad, float weight) {
    return angle_wrap(from_rad + angle_wrap(to_rad - from_rad) * weight);
}

// The unit vector (cos, sin).
Vec2 angle_direction(float rad);
// The heading of a vector; 0 for the zero vector.
float angle_of(Vec2 v);

// An angle as a whole number of 1/2^bits turns, and back.
static inline uint16_t angle_pack(float rad, uint32_t bits) {
    const uint32_t steps = 1U << bits;
    return (uint16_t)((uint32_t)round_to_int(rad * ((float)steps / ANGLE_TAU)) & (steps - 1));
}

static inline float angle_unpack(uint32_t packed, uint32_t bits) {
    const int32_t steps = 1 << bits;
    const int32_t centred = (int32_t)packed > steps / 2 ? (int32_t)packed - steps : (int32_t)packed;
    return (float)centred * (ANGLE_TAU / (float)steps);
}
