// interpolation.h: other vehicles and their bullets, shown between two views of the recent past.
#pragma once

#include "client/core/timing.h"
#include "sim/view/scene_builder.h"

// Missiles, pickups and the player's own body come from the newest view instead.
static inline bool is_shown_in_the_past(const BodyView *body, PlayerSlot self) {
    return !body_is_homing((BodyKind)body->kind) && body->kind != BODY_PICKUP &&
           body->index != self;
}

static inline bool is_fired_in_the_past(const Launch *launch, PlayerSlot self) {
    return shot_kind_is_bullet((ShotKind)launch->kind) && launch->source != self;
}

// The history must not be empty. Without `is_thorough`, a body that a crowded snapshot deferred is
// extrapolated, which is far cheaper and less smooth.
void interpolation_add_bodies(const History *history, const Arena *arena, TickTime moment,
                              bool is_thorough, Scene *scene);
void interpolation_add_bullets(const History *history, const Arena *arena, TickTime moment,
                               SceneBuilder *builder, Scene *scene);
