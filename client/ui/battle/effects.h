// effects.h: explosions, sparks and smoke, each a few bursts of particles.
#pragma once

#include "base/rng.h"
#include "client/ui/battle/particles.h"

typedef enum {
    EFFECT_SPARKS,
    EFFECT_HIT,
    EFFECT_BOUNCE,
    EFFECT_FIZZLE,
    EFFECT_MUZZLE,
    EFFECT_BLAST,
    EFFECT_BURST,
    EFFECT_STEAM,
    EFFECT_EXPLOSION,
    EFFECT_BOSS_EXPLOSION,
    EFFECT_SCORCH,
    EFFECT_TRAIL,
    EFFECT_STREAK,
    EFFECT_DAMAGE_SMOKE,
    EFFECT_DUST,
    EFFECT_ARRIVAL,
    EFFECT_SPARKLE,
    EFFECT_COUNT
} Effect;

typedef struct {
    Vec2 position;
    float heading_rad; // for effects that spray one way
    Color color;       // for those that take the colour of their cause
    bool side_view;    // debris falls and smoke rises
} EffectSite;

void effect_start(Particles *particles, Rng *rng, Effect effect, EffectSite site);
