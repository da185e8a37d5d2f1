#include "client/core/scene_composer.h"

#include <stdlib.h>

#include "base/memory.h"
#include "client/core/interpolation.h"
#include "client/core/missile_display.h"
#include "sim/motion/sidearms.h"

// A larger correction is a jump that gliding would only hide.
enum { LONGEST_GLIDE_PX = 160, OWN_LAUNCHES_MAX = 128 };
static const float glide_per_s = 12;

struct SceneComposer {
    SceneUse use;
    SceneBuilder *past, *present;
    double last_local;
    Vec2 own_offset;
    MissileSmoothing missiles;
};

SceneComposer *scene_composer_create(SceneUse use) {
    SceneComposer *composer = memory_alloc(1, sizeof *composer);
    composer->use = use;
    composer->past = use == SCENE_FOR_EYES ? scene_builder_create() : NULL;
    composer->present =
        use == SCENE_FOR_EYES ? scene_builder_create() : scene_builder_create_for_bot();
    return composer;
}

void scene_composer_destroy(SceneComposer *composer) {
    if (composer != NULL) {
        scene_builder_destroy(composer->past);
        scene_builder_destroy(composer->present);
        free(composer);
    }
}

static void show_own_vehicle(const ForecastBasis *basis, const ShotTiming *moment, Vec2 offset,
                             Scene *scene) {
    const Predictor *predictor = basis->predictor;
    const Vehicle *now = &predictor_at(predictor, moment->tick)->vehicle;
    const Vehicle *before = moment->tick == predictor->confirmed_tick
                                ? now
                                : &predictor_at(predictor, moment->tick - 1)->vehicle;
    scene->vehicle = *now;
    scene->vehicle.position =
        vec2_add(vec2_lerp(before->position, now->position, moment->tick_share), offset);
    scene->vehicle.heading_rad =
        angle_ease(before->heading_rad, now->heading_rad, moment->tick_share);
    scene->vehicle.aim_rad = angle_ease(before->aim_rad, now->aim_rad, moment->tick_share);
}

static void add_newest_bodies(const ForecastBasis *basis, Scene *scene) {
    const View *view = basis->view;
    for (uint32_t i = 0; i < view->body_count; i++) {
        const BodyView *body = &view->bodies[i];
        if (is_shown_in_the_past(body, view->self) || body_is_homing((BodyKind)body->kind)) {
            continue;
        }
        SceneBody *shown = &scene->bodies[scene->body_count++];
        *shown = scene_body_of(basis->arena, body);
        if (view->alive && body->index == view->self) {
            shown->position = scene->vehicle.position;
            shown->velocity = vec2_scale(scene->vehicle.velocity, TICKS_PER_S);
            shown->heading_rad = scene->vehicle.heading_rad;
            shown->aim_rad = scene->vehicle.aim_rad;
            shown->flags &= ~(uint32_t)(BODY_DODGING | BODY_CHARGING);
            shown->flags |= (scene->vehicle.dodge_ticks > 0 ? BODY_DODGING : 0U) |
                            (vehicle_windup_ticks(&scene->vehicle) > 0 ? BODY_CHARGING : 0U);
        }
    }
}

// The player's launches that the server has confirmed, and then those that are only predicted.
typedef struct {
    uint32_t confirmed_count, count;
    Launch launches[OWN_LAUNCHES_MAX];
} OwnLaunches;

// Keeps launch_compare order, which need not be that of the weapons.
static void add_predicted_launch(OwnLaunches *own, Launch launch) {
    uint32_t place = own->count++;
    for (; place > own->confirmed_count && launch_compare(&own->launches[place - 1], &launch) > 0;
         place--) {
        own->launches[place] = own->launches[place - 1];
    }
    own->launches[place] = launch;
}

static void gather_own_launches(const ForecastBasis *basis, OwnLaunches *own) {
    const View *view = basis->view;
    own->count = 0;
    for (uint32_t i = 0; i < view->launch_count && own->count < OWN_LAUNCHES_MAX; i++) {
        own->launches[own->count] = view->launches[i];
        own->count += view->launches[i].source == view->self;
    }
    own->confirmed_count = own->count;
    for (Tick tick = view->tick + 1; tick_diff(basis->predictor->newest_tick, tick) >= 0; tick++) {
        const PredictedTick *predicted = predictor_at(basis->predictor, tick);
        for (Weapon weapon = 0; weapon < WEAPON_COUNT && own->count < OWN_LAUNCHES_MAX; weapon++) {
            if ((predicted->fired & WEAPON_BIT(weapon)) != 0 && !weapon_specs[weapon].homes) {
                Launch launches[WEAPON_LAUNCHES_MAX];
                const uint32_t count =
                    sidearms_launches(&predicted->vehicle, basis->arena, weapon, tick,
                                      (Side){(Team)view->own.team, view->self}, launches);
                for (uint32_t i = 0; i < count && own->count < OWN_LAUNCHES_MAX; i++) {
                    add_predicted_launch(own, launches[i]);
                }
            }
        }
    }
}

// What the player's bullets can hit, where it is drawn. The server rewinds to the same places.
static uint32_t gather_targets(const ForecastBasis *basis, const Scene *scene, Sweep *targets) {
    const Side own = {(Team)scene->own.team, scene->self};
    uint32_t count = 0;
    for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        if (arena_layers_meet(basis->arena, LAYER_BULLETS, body_layer(body->kind)) &&
            !sides_are_friendly(own, body->side)) {
            targets[count++] = (Sweep){basis->arena->shapes[body->kind], body->heading_rad,
                                       body->position, body->position};
        }
    }
    return count;
}

static void add_predicted_shots(SceneComposer *composer, const ForecastBasis *basis,
                                const ShotTiming *moment, const OwnLaunches *own, Scene *scene) {
    const View *view = basis->view;
    const bool is_for_eyes = composer->use == SCENE_FOR_EYES;
    Sweep targets[SCENE_MAX_BODIES];
    const Sweep vehicle = forecast_own_sweep(basis, moment->tick);

    ShotTiming friendly = *moment;
    friendly.eases = is_for_eyes;
    ShotTiming hostile = friendly;
    hostile.obstacles = &vehicle;
    hostile.obstacle_count = is_for_eyes && view->alive && scene->vehicle.dodge_ticks == 0;
    ShotTiming own_bullets = *moment;
    own_bullets.obstacles = targets;
    const bool pierces = upgrades_perk(view->own.upgrades, PERK_PIERCE) > 0;
    own_bullets.obstacle_count =
        is_for_eyes && !pierces ? gather_targets(basis, scene, targets) : 0;

    scene_builder_begin(composer->present);
    for (uint32_t i = 0; i < view->launch_count + own->count - own->confirmed_count; i++) {
        const Launch *launch = i < view->launch_count
                                   ? &view->launches[i]
                                   : &own->launches[own->confirmed_count + i - view->launch_count];
        const bool is_friendly =
            sides_are_friendly(launch_side(launch), (Side){(Team)view->own.team, view->self});
        const ShotTiming *how = is_friendly ? &friendly : &hostile;
        if (launch->source == view->self) {
            how = shot_kind_is_bullet((ShotKind)launch->kind) ? &own_bullets : moment;
        }
        if (is_for_eyes ? !is_fired_in_the_past(launch, view->self)
                        : !is_friendly && !shot_kind_is_bullet((ShotKind)launch->kind)) {
            scene_builder_add_launch(composer->present, basis->arena, launch, how, scene);
        }
    }
}

void scene_composer_compose(SceneComposer *composer, const ForecastBasis *basis,
                            const History *history, const Timing *timing, Vec2 correction,
                            Scene *scene) {
    const Arena *arena = basis->arena;
    const View *view = basis->view;
    if (view->match.paused || !timing->is_synced) {
        scene_builder_build(composer->present, arena, view, scene);
        return;
    }
    const bool is_for_eyes = composer->use == SCENE_FOR_EYES;
    const float elapsed_s = (float)(timing->local - composer->last_local) * TICK_S;
    composer->last_local = timing->local;
    const Vec2 offset =
        vec2_scale(vec2_add(composer->own_offset, correction), expf(-glide_per_s * elapsed_s));
    composer->own_offset =
        view->alive && vec2_length(offset) < LONGEST_GLIDE_PX ? offset : (Vec2){0, 0};

    const TickTime predicted = timing_predicted(timing);
    const TickTime past = timing_interpolated(timing);
    const Tick newest = basis->predictor->newest_tick;
    const ShotTiming moment = {.tick = newest,
                               .tick_share =
                                   is_for_eyes && predicted.tick == newest ? predicted.share : 1,
                               .confirmed_tick = view->tick};
    scene_set_status(arena, view, scene);
    scene->delay_s = timing_view_delay_ticks(timing) * TICK_S;
    if (view->alive) {
        show_own_vehicle(basis, &moment, composer->own_offset, scene);
    }
    OwnLaunches own;
    own.confirmed_count = own.count = 0;
    if (is_for_eyes) {
        gather_own_launches(basis, &own);
    }
    add_newest_bodies(basis, scene);
    missile_display_add(basis, &moment, is_for_eyes ? own.launches : NULL, own.count, scene);
    interpolation_add_bodies(history, arena, past, is_for_eyes, scene);
    missile_display_time_warnings(basis, newest, scene);
    add_predicted_shots(composer, basis, &moment, &own, scene);
    if (is_for_eyes) {
        missile_display_smooth(&composer->missiles, basis, elapsed_s, scene);
        interpolation_add_bullets(history, arena, past, composer->past, scene);
    }

    const SceneBody *followed = scene_find(scene, view->followed);
    if (followed != NULL) {
        scene->camera = map_camera(&arena->map, followed->position);
    }
}
