// scalar.h: small operations on numbers that give the same bits on every machine.
#pragma once

#include <stdint.h>

static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

static inline float lerp_float(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline int32_t min_int(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t clamp_int(int32_t value, int32_t low, int32_t high) {
    return min_int(max_int(value, low), high);
}

static inline uint32_t min_uint(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t max_uint(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

// floorf and roundf are library calls on baseline x86-64; these are a few instructions.
static inline int32_t floor_to_int(float value) {
    const int32_t truncated = (int32_t)value;
    return truncated - (value < (float)truncated);
}

static inline int32_t round_to_int(float value) {
    const int32_t below = floor_to_int(value);
    return below + (value - (float)below >= 0.5F);
}
