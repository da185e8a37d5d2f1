#include "sim/view/scene_builder.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "sim/motion/homing.h"

// Easing takes 100 ms. A launch older than half a second has come into view, not out of a muzzle.
enum { EASE_TICKS = 6, EASE_OLDEST_TICKS = 30, NEVER = INT32_MAX };

typedef struct {
    Launch launch;
    int32_t number;
    float first_seen_age_ticks;
    int32_t contact_age_ticks;
    Flight flight;
} Actor;

// The shots of the last scene, and of the one being built. Both are in launch order, so finding
// each one again is a merge.
struct SceneBuilder {
    Actor *last, *next;
    uint32_t last_count, next_count, cursor;
};

SceneBuilder *scene_builder_create(void) {
    SceneBuilder *builder = memory_alloc(1, sizeof *builder);
    builder->last = memory_reserve(SCENE_MAX_SHOTS, sizeof(Actor));
    builder->next = memory_reserve(SCENE_MAX_SHOTS, sizeof(Actor));
    return builder;
}

void scene_builder_destroy(SceneBuilder *builder) {
    if (builder != NULL) {
        free(builder->last);
        free(builder->next);
        free(builder);
    }
}

void scene_builder_clear(SceneBuilder *builder) {
    builder->next_count = 0;
}

void scene_builder_begin(SceneBuilder *builder) {
    *builder = (SceneBuilder){
        .last = builder->next, .next = builder->last, .last_count = builder->next_count};
}

static const Actor *find_again(SceneBuilder *builder, const Launch *launch, int32_t number) {
    for (; builder->cursor < builder->last_count; builder->cursor++) {
        const Actor *actor = &builder->last[builder->cursor];
        const int32_t by_launch = launch_compare(&actor->launch, launch);
        const int32_t order = by_launch != 0 ? by_launch : actor->number - number;
        if (order >= 0) {
            return order == 0 ? actor : NULL;
        }
    }
    return NULL;
}

static bool touches_obstacle(const ShotSpec *spec, const Flight *flight, const ShotTiming *moment) {
    const Sweep shot = {{.radius_px = spec->radius_px}, 0, flight->previous, flight->shot.position};
    const Rect bounds = rect_grow(rect_spanning(shot.from, shot.to), spec->radius_px);
    for (uint32_t i = 0; i < moment->obstacle_count; i++) {
        const Sweep *obstacle = &moment->obstacles[i];
        float when = 0;
        if (rect_overlaps(rect_grow(bounds, shape_reach_px(obstacle->shape)),
                          rect_spanning(obstacle->from, obstacle->to)) &&
            sweeps_meet(&shot, obstacle, &when)) {
            return true;
        }
    }
    return false;
}

static void show(Actor *actor, const ShotSpec *spec, const ShotTiming *moment, Scene *scene) {
    const Launch *launch = &actor->launch;
    const Flight *flight = &actor->flight;
    const float age_ticks = (float)(flight->age_ticks - 1) + moment->tick_share;
    Vec2 position = vec2_lerp(flight->previous, flight->shot.position, moment->tick_share);

    if (tick_diff(moment->confirmed_tick, launch->tick) > actor->contact_age_ticks) {
        actor->contact_age_ticks = NEVER;
    }
    if (actor->contact_age_ticks == NEVER && touches_obstacle(spec, flight, moment)) {
        actor->contact_age_ticks = flight->age_ticks;
    }
    // It shows until the end of that tick, so that the two are seen to touch.
    if (flight->age_ticks > actor->contact_age_ticks || scene->shot_count == SCENE_MAX_SHOTS) {
        return;
    }
    const int32_t waited_ticks = shot_wait_ticks(spec, actor->number);
    const float late_ticks = actor->first_seen_age_ticks - (float)waited_ticks;
    const float eased = (age_ticks - actor->first_seen_age_ticks) / EASE_TICKS;
    if (moment->eases && late_ticks > 0 && late_ticks < EASE_OLDEST_TICKS && eased < 1) {
        const float slack =
            moment->obstacle_count > 0 ? scene_slack(position, moment->obstacles->to) : 1;
        position = vec2_lerp(position, flight->muzzle, min_float(1 - eased, 1) * slack);
    }
    const uint64_t key = hash_add(hash_add(launch->tick, launch->source),
                                  (uint64_t)launch->kind << 32 | (uint32_t)actor->number);
    scene->shots[scene->shot_count++] = (SceneShot){
        // Re-aimed shots of one tick differ only in place. A player's shot keeps its key when a
        // correction moves it.
        .key = (uint32_t)(launch->kind == SHOT_REAIMED ? hash_add(key, launch->heading) : key),
        .kind = (ShotKind)launch->kind,
        .number = actor->number,
        .side = launch_side(launch),
        .position = position,
        .velocity = vec2_scale(flight->shot.direction, flight->shot.speed),
        .muzzle = flight->muzzle,
        .age_s = max_float(age_ticks - (float)waited_ticks, 0) * TICK_S};
}

void scene_builder_add_launch(SceneBuilder *builder, const Arena *arena, const Launch *launch,
                              const ShotTiming *moment, Scene *scene) {
    const int32_t age_ticks = tick_diff(moment->tick, launch->tick);
    if (age_ticks < 0) {
        return;
    }
    for (uint32_t left = launch->alive; left != 0 && builder->next_count < SCENE_MAX_SHOTS;
         left &= left - 1) {
        const int32_t number = __builtin_ctz(left);
        const Actor *known = find_again(builder, launch, number);
        Actor *actor = &builder->next[builder->next_count++];
        if (known != NULL && known->flight.age_ticks <= age_ticks) {
            *actor = *known;
        } else {
            *actor = (Actor){*launch, number, (float)(age_ticks - 1) + moment->tick_share, NEVER,
                             flight_start(arena, launch, number)};
        }
        flight_advance(&actor->flight, arena, launch, number, age_ticks);
        if (actor->flight.phase != FLIGHT_WAITING && actor->flight.phase != FLIGHT_OVER) {
            show(actor, &arena->shots[launch->kind], moment, scene);
        }
    }
}

SceneBody scene_body_of(const Arena *arena, const BodyView *body) {
    const BodyKind kind = (BodyKind)body->kind;
    const BodyPrecision *precision = &body_precisions[kind];
    const Vec2 motion = {body->vx, body->vy};
    SceneBody shown = {.id = {body->index, body->generation},
                       .kind = kind,
                       .side = body_view_side(body),
                       .position = body_view_position(body),
                       .velocity = vec2_scale(motion, (float)TICKS_PER_S / VIEW_VELOCITY_UNITS),
                       .heading_rad = angle_unpack(body->heading, precision->heading_bits),
                       .aim_rad = angle_unpack(body->aim, precision->aim_bits),
                       .target = body_is_homing(kind) ? body->target : NO_INDEX,
                       .health = (int32_t)body->health,
                       .variant = body->variant,
                       .flags = body->flags,
                       .progress = (float)body->progress / VIEW_PROGRESS_MAX};
    if (body_is_homing(kind)) {
        shown.acceleration = vec2_scale(motion, VIEW_ACCELERATION_UNIT);
        shown.velocity =
            vec2_scale(angle_direction(shown.heading_rad), homing_speed(&arena->rules, kind));
    }
    return shown;
}

void scene_set_status(const Arena *arena, const View *view, Scene *scene) {
    scene->camera = map_camera(&arena->map, view_focus(view));
    scene->delay_s = 0;
    scene->self = view->self;
    scene->followed = view->followed;
    scene->alive = view->alive != 0;
    scene->vehicle = view->vehicle;
    scene->own = view->own;
    scene->match = view->match;
    scene->radar = view->radar;
    scene->body_count = 0;
    scene->shot_count = 0;
}

void scene_builder_build(SceneBuilder *builder, const Arena *arena, const View *view,
                         Scene *scene) {
    scene_set_status(arena, view, scene);
    for (uint32_t i = 0; i < view->body_count; i++) {
        SceneBody *body = &scene->bodies[scene->body_count++];
        *body = scene_body_of(arena, &view->bodies[i]);
        if (view->alive && body->id.index == view->self) {
            body->position = view->vehicle.position;
            body->heading_rad = view->vehicle.heading_rad;
            body->aim_rad = view->vehicle.aim_rad;
        }
    }
    const ShotTiming moment = {.tick = view->tick, .tick_share = 1};
    scene_builder_begin(builder);
    for (uint32_t i = 0; i < view->launch_count; i++) {
        scene_builder_add_launch(builder, arena, &view->launches[i], &moment, scene);
    }
}
