#include "client/ui/battle/particles.h"

// These also bound how often a pixel is painted over in a crowd.
static const uint32_t capacities[PARTICLE_LAYER_COUNT] = {[PARTICLES_TREADS] = PARTICLES_PER_LAYER,
                                                          [PARTICLES_SCARS] = 64,
                                                          [PARTICLES_SMOKE] = PARTICLES_PER_LAYER,
                                                          [PARTICLES_FIRE] = 384,
                                                          [PARTICLES_LIGHT] = 512};

void particles_add(Particles *particles, ParticleLayer layer, const Particle *particle) {
    ParticleRing *ring = &particles->layers[layer];
    if (ring->count == capacities[layer]) {
        ring->first = (ring->first + 1) % PARTICLES_PER_LAYER;
        ring->count--;
    }
    ring->items[(ring->first + ring->count++) % PARTICLES_PER_LAYER] = *particle;
}

static void move(Particle *particle, float frame_s) {
    particle->velocity = vec2_scale(particle->velocity, 1 / (1 + particle->drag * frame_s));
    particle->velocity.y += particle->gravity * frame_s;
    particle->position = vec2_along(particle->position, particle->velocity, frame_s);
    if (particle->spin != 0) {
        particle->direction =
            vec2_unit(vec2_rotate(particle->direction, (Vec2){1, particle->spin * frame_s}));
        particle->spin /= 1 + particle->drag * frame_s;
    }
}

void particles_advance(Particles *particles, float frame_s) {
    for (size_t layer = 0; layer < PARTICLE_LAYER_COUNT; layer++) {
        ParticleRing *ring = &particles->layers[layer];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < ring->count; i++) {
            Particle particle = ring->items[(ring->first + i) % PARTICLES_PER_LAYER];
            particle.age_s += frame_s;
            if (particle.age_s > 0) {
                move(&particle, frame_s);
            }
            if (particle.age_s < particle.life_s) {
                ring->items[(ring->first + kept++) % PARTICLES_PER_LAYER] = particle;
            }
        }
        ring->count = kept;
    }
}

void particles_draw(const Particles *particles, ParticleLayer layer, Canvas *canvas, Rect view) {
    const ParticleRing *ring = &particles->layers[layer];
    for (uint32_t i = 0; i < ring->count; i++) {
        const Particle *particle = &ring->items[(ring->first + i) % PARTICLES_PER_LAYER];
        if (particle->age_s < 0 || !rect_contains(view, particle->position)) {
            continue;
        }
        // It grows early and fades late.
        const float share = particle->age_s / particle->life_s;
        const float left = 1 - share;
        const float scale =
            lerp_float(particle->to_scale, particle->from_scale, left * left * left);
        Color color = color_mix(particle->from, particle->to, share * 2);
        if (particle->burns) {
            color = color_mix(color, (Color){46, 40, 38, 190}, (share - 0.45F) * 3);
        }
        canvas_sprite_along(canvas, particle->sprite, particle->position, particle->direction,
                            (Vec2){scale, scale}, color_fade(color, 1 - share * share));
    }
}
