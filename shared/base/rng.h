// rng.h: seeded random numbers (SplitMix64). Any state, zero included, is a good seed.
//
// C leaves the order of arguments and initialisers open, so draw one number per statement wherever
// the result must be the same under every compiler.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Rng;

static inline uint64_t rng_next(Rng *rng) {
    rng->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t mixed = (rng->state ^ (rng->state >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ (mixed >> 31);
}

// From 0 to bound - 1.
static inline uint32_t rng_below(Rng *rng, uint32_t bound) {
    return (uint32_t)(((rng_next(rng) >> 32) * bound) >> 32);
}

// From low to high, both included.
static inline int32_t rng_int(Rng *rng, int32_t low, int32_t high) {
    return low + (int32_t)rng_below(rng, (uint32_t)(high - low) + 1);
}

static inline float rng_float(Rng *rng, float low, float high) {
    return low + (high - low) * ((float)(rng_next(rng) >> 40) / (float)(1 << 24));
}

static inline bool rng_chance(Rng *rng, float probability) {
    return rng_float(rng, 0, 1) < probability;
}
