// missiles.h: missiles and seekers, which are ordinary bodies.
#pragma once

#include "sim/world/state.h"

// NULL if the pool is full.
Body *missiles_launch(World *world, BodyKind kind, Side side, Pose pose, BodyId target);
void missiles_move(World *world);
void missiles_explode(World *world, Body *missile, PlayerSlot shot_down_by);
void missiles_remove_from(World *world, PlayerSlot owner);

// The layers of what a player's missile can lock on to and hurt.
static inline LayerMask missiles_prey(const Arena *arena) {
    const LayerMask rivals = mode_has_rivals(arena->traits) ? LAYER_BIT(LAYER_PLAYER) : 0;
    return arena->meets[LAYER_MISSILES] & (rivals | LAYER_BIT(LAYER_ENEMIES));
}

// The `n`th pooled body; NULL unless it is a live missile.
static inline Body *missiles_at(const World *world, uint32_t n) {
    Body *body = &world->bodies[world->pooled[n]];
    return body->live && body_is_homing(body->kind) ? body : NULL;
}
