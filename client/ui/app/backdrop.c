#include "client/ui/app/backdrop.h"

#include <stdlib.h>

#include "ai/brain.h"
#include "base/memory.h"
#include "base/rng.h"
#include "client/ui/battle/battle.h"
#include "sim/modes/mode_hooks.h"
#include "sim/motion/map_random.h"
#include "sim/view/scene_builder.h"
#include "sim/world/visibility.h"

enum { PILOTS = 4, MAP_WIDTH = 60, MAP_HEIGHT = 34, FIRST_WAVE = 3, MAX_EVENTS = 64 };
// The menu opens on a fight that is under way.
enum { WARM_UP_TICKS = 5 * TICKS_PER_S };
// The menu covers the left of the screen, so the action is framed to the right of the middle.
enum { FRAMING_PX = 160 };

#define CAMERA_EASE_PER_S 1.5F

struct Backdrop {
    Rng rng;
    Arena arena;
    World *world;
    Visibility *visibility;
    SceneBuilder *scene_builder;
    Battle *battle;
    Brain *brains[PILOTS];
    SceneBuilder *brain_scene_builders[PILOTS];
    Viewer viewer;
    Vec2 focus;
    float owed_s;
    View view;
    Scene scene;
};

static void end_round(Backdrop *backdrop) {
    if (backdrop->world != NULL) {
        visibility_destroy(backdrop->visibility);
        world_destroy(backdrop->world);
        arena_destroy(&backdrop->arena);
    }
}

static void begin_round(Backdrop *backdrop) {
    end_round(backdrop);
    Rules rules = rules_preset(DIFFICULTY_NORMAL);
    rules.results_s = 2;
    const uint64_t seed = rng_next(&backdrop->rng);
    backdrop->arena = arena_create(MODE_COOP, &rules, map_random(MAP_WIDTH, MAP_HEIGHT, seed));
    backdrop->world =
        world_create(&backdrop->arena, mode_hooks(backdrop->arena.mode),
                     (WorldSetup){.player_slots = PILOTS, .seed = seed, .first_wave = FIRST_WAVE});
    backdrop->visibility = visibility_create(backdrop->world);
    for (uint32_t slot = 0; slot < PILOTS; slot++) {
        world_add_player(backdrop->world, (PlayerSlot)slot, TEAM_NONE);
        brain_reset(backdrop->brains[slot]);
        scene_builder_clear(backdrop->brain_scene_builders[slot]);
    }
    visibility_update(backdrop->visibility);
    scene_builder_clear(backdrop->scene_builder);
    battle_reset(backdrop->battle);
    backdrop->viewer = (Viewer){NO_INDEX, NO_INDEX};
    backdrop->focus = rect_centre(map_bounds(&backdrop->arena.map));
}

static void look(Backdrop *backdrop, Viewer viewer, SceneBuilder *builder) {
    visibility_extract(backdrop->visibility, viewer, &backdrop->view);
    scene_builder_build(builder, &backdrop->arena, &backdrop->view, &backdrop->scene);
}

// A view reaches only a margin beyond its own camera, so the easing may stray no further.
static void move_camera(Backdrop *backdrop) {
    const Vec2 wanted = vec2_sub(view_focus(&backdrop->view), (Vec2){FRAMING_PX, 0});
    const Rect reach =
        rect_around(rect_centre(backdrop->scene.camera), VIEW_MARGIN_PX, VIEW_MARGIN_PX);
    backdrop->focus =
        rect_clamp(reach, vec2_lerp(backdrop->focus, wanted, CAMERA_EASE_PER_S * TICK_S));
    backdrop->scene.camera = map_camera(&backdrop->arena.map, backdrop->focus);
}

static void step(Backdrop *backdrop) {
    if (world_is_over(backdrop->world)) {
        begin_round(backdrop);
    }
    Input inputs[PILOTS];
    for (uint32_t i = 0; i < PILOTS; i++) {
        const PlayerSlot slot = (PlayerSlot)i;
        if (brain_is_due(backdrop->brains[slot])) {
            look(backdrop, (Viewer){slot, NO_INDEX}, backdrop->brain_scene_builders[slot]);
            brain_think(backdrop->brains[slot], &backdrop->arena, &backdrop->scene);
        }
        inputs[slot] = brain_act(backdrop->brains[slot], &backdrop->arena,
                                 world_vehicle(backdrop->world, slot));
    }
    world_step(backdrop->world, inputs);
    visibility_update(backdrop->visibility);
    visibility_choose_watched(backdrop->visibility, &backdrop->viewer, 0);
    look(backdrop, backdrop->viewer, backdrop->scene_builder);
    move_camera(backdrop);

    Event events[MAX_EVENTS];
    const uint32_t count =
        visibility_events(backdrop->visibility, backdrop->viewer, 1, events, MAX_EVENTS);
    for (uint32_t i = 0; i < count; i++) {
        battle_event(backdrop->battle, &backdrop->arena, &backdrop->scene, &events[i]);
    }
    battle_advance(backdrop->battle, &backdrop->arena, &backdrop->scene, TICK_S);
}

Backdrop *backdrop_create(uint64_t seed) {
    Backdrop *backdrop = memory_alloc(1, sizeof *backdrop);
    backdrop->rng.state = seed;
    backdrop->scene_builder = scene_builder_create();
    backdrop->battle = battle_create(NULL);
    battle_set_shake(backdrop->battle, false);
    for (uint32_t slot = 0; slot < PILOTS; slot++) {
        backdrop->brains[slot] =
            brain_create((BrainSetup){.skill = SKILL_NORMAL, .seed = rng_next(&backdrop->rng)});
        backdrop->brain_scene_builders[slot] = scene_builder_create();
    }
    begin_round(backdrop);
    for (uint32_t tick = 0; tick < WARM_UP_TICKS; tick++) {
        step(backdrop);
    }
    return backdrop;
}

void backdrop_destroy(Backdrop *backdrop) {
    if (backdrop == NULL) {
        return;
    }
    end_round(backdrop);
    for (uint32_t slot = 0; slot < PILOTS; slot++) {
        brain_destroy(backdrop->brains[slot]);
        scene_builder_destroy(backdrop->brain_scene_builders[slot]);
    }
    battle_destroy(backdrop->battle);
    scene_builder_destroy(backdrop->scene_builder);
    free(backdrop);
}

void backdrop_advance(Backdrop *backdrop, float frame_s) {
    // Rounded, so that a display near 60 Hz gets one tick in every frame despite jitter.
    backdrop->owed_s += frame_s;
    for (int32_t ticks = ticks_from_s(backdrop->owed_s); ticks > 0; ticks--) {
        step(backdrop);
        backdrop->owed_s -= TICK_S;
    }
}

void backdrop_draw(const Backdrop *backdrop, Canvas *canvas) {
    battle_draw(backdrop->battle, canvas, &backdrop->arena, &backdrop->scene, (NameSource){0});
}
