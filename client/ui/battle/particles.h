// particles.h: sprites that drift, grow and fade. Each layer is a ring, in which a new particle
// takes the place of the oldest.
#pragma once

#include "client/ui/gfx/sprite.h"

typedef enum {
    PARTICLES_TREADS,
    PARTICLES_SCARS,
    PARTICLES_SMOKE, // under planes and shots
    PARTICLES_FIRE,
    PARTICLES_LIGHT, // added to what is below
    PARTICLE_LAYER_COUNT
} ParticleLayer;

enum { PARTICLES_PER_LAYER = 1024 };

typedef struct {
    Sprite sprite;
    Vec2 position, velocity;
    Vec2 direction;
    float spin;    // rad/s
    float drag;    // the rate at which it slows, per second
    float gravity; // px/s each second
    float age_s;   // below zero while it waits to appear
    float life_s;
    float from_scale, to_scale;
    Color from, to;
    bool burns; // it ends as soot
} Particle;

typedef struct {
    uint32_t first, count;
    Particle items[PARTICLES_PER_LAYER];
} ParticleRing;

// Zeroed is empty.
typedef struct {
    ParticleRing layers[PARTICLE_LAYER_COUNT];
} Particles;

void particles_add(Particles *particles, ParticleLayer layer, const Particle *particle);
void particles_advance(Particles *particles, float frame_s);
void particles_draw(const Particles *particles, ParticleLayer layer, Canvas *canvas, Rect view);
