// scene_builder.h: turns views into scenes. It remembers shots in flight, so that each is stepped
// once.
#pragma once

#include "sim/view/scene.h"
#include "sim/view/view.h"

typedef struct SceneBuilder SceneBuilder;

enum { BOT_TRACKED_SHOTS = 128 }; // at first

SceneBuilder *scene_builder_create(void);
// It starts small and grows with the shots in view, since a server has one for every bot. It leaves
// out bullets, which bots do not dodge.
SceneBuilder *scene_builder_create_for_bot(void);
void scene_builder_destroy(SceneBuilder *builder);
// Call when the arena changes.
void scene_builder_clear(SceneBuilder *builder);

// The scene at the view's own tick, for those with no network in between.
void scene_builder_build(SceneBuilder *builder, const Arena *arena, const View *view, Scene *scene);

// The parts of that, for a client that shows different things at different ticks.

// Everything but bodies and shots, which it empties.
void scene_set_status(const Arena *arena, const View *view, Scene *scene);
SceneBody scene_body_of(const Arena *arena, const BodyView *body);

// When to show a launch's shots: `tick_share` of the way from the tick before `tick` to `tick`.
typedef struct {
    Tick tick;
    float tick_share;
    bool eases; // a launch that is first seen late catches up from its muzzle

    // A shot that touches one of these is hidden, until `confirmed_tick` shows that it flew on.
    const Sweep *obstacles;
    uint32_t obstacle_count;
    Tick confirmed_tick;
} ShotTiming;

// From 1 to 0: how far a threat's picture may stray from the truth. Near the player, not at all.
static inline float scene_slack(Vec2 threat, Vec2 player) {
    return clamp_float((vec2_distance(threat, player) - 70) / 80, 0, 1);
}

// Begin, and then add launches in launch_compare order. Any left out are forgotten.
void scene_builder_begin(SceneBuilder *builder);
void scene_builder_add_launch(SceneBuilder *builder, const Arena *arena, const Launch *launch,
                              const ShotTiming *timing, Scene *scene);
