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
} TrackedShot;

// The shots of the last scene, and of the one being built. Both are in launch order, so finding
// each one again is a merge.
struct SceneBuilder {
    TrackedShot *last, *next;
    uint32_t capacity; // of each; `next_count` may pass it
    uint32_t last_count, next_count, cursor;
    bool shows_bullets;
};

static SceneBuilder *create(uint32_t capacity, bool shows_bullets) {
    SceneBuilder *builder = memory_alloc(1, sizeof *builder);
    *builder = (SceneBuilder){.last = memory_reserve(capacity, sizeof(TrackedShot)),
                              .next = memory_reserve(capacity, sizeof(TrackedShot)),
                              .capacity = capacity,
                              .shows_bullets = shows_bullets};
    return builder;
}

SceneBuilder *scene_builder_create(void) {
    return create(SCENE_MAX_SHOTS, true);
}

SceneBuilder *scene_builder_create_for_bot(void) {
    return create(BOT_TRACKED_SHOTS, false);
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

// A shot that is not tracked is flown from its launch for every scene, which a boss's thousands
// make far too slow. If memory is short, that is still better than ending the match.
static void grow_to_fit(SceneBuilder *builder) {
    const uint32_t capacity = min_uint(2 * builder->next_count, SCENE_MAX_SHOTS);
    TrackedShot *next = realloc(builder->next, capacity * sizeof *next);
    builder->next = next != NULL ? next : builder->next;
    TrackedShot *last = realloc(builder->last, capacity * sizeof *last);
    builder->last = last != NULL ? last : builder->last;
    builder->capacity = next != NULL && last != NULL ? capacity : builder->capacity;
}

void scene_builder_begin(SceneBuilder *builder) {
    TrackedShot *const spare = builder->last;
    builder->last = builder->next;
    builder->next = spare;
    builder->last_count = min_uint(builder->next_count, builder->capacity);
    if (builder->next_count > builder->capacity) {
        grow_to_fit(builder);
    }
    builder->next_count = builder->cursor = 0;
}

static const TrackedShot *find_again(SceneBuilder *builder, const Launch *launch, int32_t number) {
    for (; builder->cursor < builder->last_count; builder->cursor++) {
        const TrackedShot *tracked = &builder->last[builder->cursor];
        const int32_t by_launch = launch_compare(&tracked->launch, launch);
        const int32_t order = by_launch != 0 ? by_launch : tracked->number - number;
        if (order >= 0) {
            return order == 0 ? tracked : NULL;
        }
    }
    return NULL;
}

static bool touches_obstacle(const ShotSpec *spec, const Flight *flight, const ShotTiming *timing) {
    const Sweep shot = {{.radius_px = spec->radius_px}, 0, flight->previous, flight->shot.position};
    const Rect bounds = rect_grow(rect_spanning(shot.from, shot.to), spec->radius_px);
    for (uint32_t i = 0; i < timing->obstacle_count; i++) {
        const Sweep *obstacle = &timing->obstacles[i];
        float when = 0;
        if (rect_overlaps(rect_grow(bounds, shape_reach_px(obstacle->shape)),
                          rect_spanning(obstacle->from, obstacle->to)) &&
            sweeps_meet(&shot, obstacle, &when)) {
            return true;
        }
    }
    return false;
}

static void show(TrackedShot *tracked, const ShotSpec *spec, const ShotTiming *timing,
                 Scene *scene) {
    const Launch *launch = &tracked->launch;
    const Flight *flight = &tracked->flight;
    const float age_ticks = (float)(flight->age_ticks - 1) + timing->tick_share;
    Vec2 position = vec2_lerp(flight->previous, flight->shot.position, timing->tick_share);

    if (tick_diff(timing->confirmed_tick, launch->tick) > tracked->contact_age_ticks) {
        tracked->contact_age_ticks = NEVER;
    }
    if (tracked->contact_age_ticks == NEVER && touches_obstacle(spec, flight, timing)) {
        tracked->contact_age_ticks = flight->age_ticks;
    }
    // It shows until the end of that tick, so that the two are seen to touch.
    if (flight->age_ticks > tracked->contact_age_ticks || scene->shot_count == SCENE_MAX_SHOTS) {
        return;
    }
    const int32_t waited_ticks = shot_wait_ticks(spec, tracked->number);
    const float late_ticks = tracked->first_seen_age_ticks - (float)waited_ticks;
    const float eased = (age_ticks - tracked->first_seen_age_ticks) / EASE_TICKS;
    if (timing->eases && late_ticks > 0 && late_ticks < EASE_OLDEST_TICKS && eased < 1) {
        const float slack =
            timing->obstacle_count > 0 ? scene_slack(position, timing->obstacles->to) : 1;
        position = vec2_lerp(position, flight->muzzle, min_float(1 - eased, 1) * slack);
    }
    const uint64_t key = hash_add(hash_add(launch->tick, launch->source),
                                  (uint64_t)launch->kind << 32 | (uint32_t)tracked->number);
    scene->shots[scene->shot_count++] = (SceneShot){
        // Re-aimed shots of one tick differ only in place. A player's shot keeps its key when a
        // correction moves it.
        .key = (uint32_t)(launch->kind == SHOT_REAIMED ? hash_add(key, launch->heading) : key),
        .kind = (ShotKind)launch->kind,
        .number = tracked->number,
        .side = launch_side(launch),
        .position = position,
        .velocity = vec2_scale(flight->shot.direction, flight->shot.speed),
        .muzzle = flight->muzzle,
        .age_s = max_float(age_ticks - (float)waited_ticks, 0) * TICK_S};
}

void scene_builder_add_launch(SceneBuilder *builder, const Arena *arena, const Launch *launch,
                              const ShotTiming *timing, Scene *scene) {
    const int32_t age_ticks = tick_diff(timing->tick, launch->tick);
    if (age_ticks < 0 || (!builder->shows_bullets && shot_kind_is_bullet((ShotKind)launch->kind))) {
        return;
    }
    for (uint32_t left = launch->alive; left != 0 && builder->next_count < SCENE_MAX_SHOTS;
         left &= left - 1) {
        const int32_t number = __builtin_ctz(left);
        const TrackedShot *known = find_again(builder, launch, number);
        TrackedShot untracked;
        TrackedShot *tracked = builder->next_count < builder->capacity
                                   ? &builder->next[builder->next_count]
                                   : &untracked;
        builder->next_count++;
        if (known != NULL && known->flight.age_ticks <= age_ticks) {
            *tracked = *known;
        } else {
            *tracked = (TrackedShot){*launch, number, (float)(age_ticks - 1) + timing->tick_share,
                                     NEVER, flight_start(arena, launch, number)};
        }
        flight_advance(&tracked->flight, arena, launch, number, age_ticks);
        if (tracked->flight.phase != FLIGHT_WAITING && tracked->flight.phase != FLIGHT_OVER) {
            show(tracked, &arena->shots[launch->kind], timing, scene);
        }
    }
}

SceneBody scene_body_of(const Arena *arena, const BodyView *body) {
    const BodyKind kind = (BodyKind)body->kind;
    const BodyPrecision *precision = &body_specs[kind].precision;
    const Vec2 motion = {body->vx, body->vy};
    SceneBody shown = {.id = {body->index, body->generation},
                       .kind = kind,
                       .side = body_view_side(body),
                       .position = body_view_position(body),
                       .velocity = vec2_scale(motion, (float)TICKS_PER_S / VIEW_VELOCITY_UNITS),
                       .heading_rad = angle_unpack(body->heading, precision->heading_bits),
                       .aim_rad = angle_unpack(body->aim, precision->aim_bits),
                       .target = body_is_enemy(kind) ? NO_INDEX : body->target,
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
    scene->objectives = view->objectives;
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
    const ShotTiming timing = {.tick = view->tick, .tick_share = 1};
    scene_builder_begin(builder);
    for (uint32_t i = 0; i < view->launch_count; i++) {
        scene_builder_add_launch(builder, arena, &view->launches[i], &timing, scene);
    }
}
