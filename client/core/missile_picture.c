#include "client/core/missile_picture.h"

#include "sim/homing.h"

enum { BULLETS_MAX = 64, UNCONFIRMED_INDEX = NO_INDEX - 1, NEAR_PX = 120 };
static const float smoothing_per_s = 30;

// The player's own bullets, each of which can seem to bring down one missile.
typedef struct {
    const Launch *launch;
    int32_t number;
    Flight start;
} Bullet;

typedef struct {
    uint32_t count;
    Bullet bullets[BULLETS_MAX];
} Flak;

static void gather_flak(Flak *flak, const Arena *arena, const Launch *launches, uint32_t count) {
    flak->count = 0;
    for (const Launch *launch = launches; launch != NULL && launch < launches + count; launch++) {
        const bool can_hit =
            arena_layers_meet(arena, arena->shots[launch->kind].layer, LAYER_MISSILES);
        for (uint32_t left = can_hit ? launch->alive : 0; left != 0 && flak->count < BULLETS_MAX;
             left &= left - 1) {
            const int32_t number = __builtin_ctz(left);
            flak->bullets[flak->count++] =
                (Bullet){launch, number, flight_start(arena, launch, number)};
        }
    }
}

static bool is_shot_down(Flak *flak, const Arena *arena, const Forecast *forecast) {
    const SceneBody *body = &forecast->body;
    const Sweep missile = {arena->shapes[body->kind], body->heading_rad, forecast->previous,
                           body->position};
    for (uint32_t i = 0; i < flak->count; i++) {
        const Bullet *bullet = &flak->bullets[i];
        const int32_t age_ticks = tick_diff(forecast->tick, bullet->launch->tick);
        if (age_ticks <= 0 || sides_are_friendly(launch_side(bullet->launch), body->side)) {
            continue;
        }
        Flight flight = bullet->start;
        flight_advance(&flight, arena, bullet->launch, bullet->number, age_ticks);
        const Sweep shot = {{.radius_px = arena->shots[bullet->launch->kind].radius_px},
                            0,
                            flight.previous,
                            flight.shot.position};
        float when = 0;
        if (flight.phase != FLIGHT_OVER &&
            rect_contains(rect_around(body->position, NEAR_PX, NEAR_PX), shot.to) &&
            sweeps_meet(&shot, &missile, &when)) {
            flak->bullets[i] = flak->bullets[--flak->count];
            return true;
        }
    }
    return false;
}

static void add_forecast(Forecast forecast, const Present *present, const ShotMoment *moment,
                         Flak *flak, Scene *scene) {
    while (tick_diff(moment->tick, forecast.tick) > 0) {
        // A hit shows until the end of its own tick, so that the two are seen to touch.
        const bool has_moved = !vec2_is_zero(vec2_sub(forecast.previous, forecast.body.position));
        if (has_moved && (forecast_has_ended(&forecast, present) ||
                          is_shot_down(flak, present->arena, &forecast))) {
            return;
        }
        forecast_step(&forecast, present);
    }
    if (scene->body_count < SCENE_MAX_BODIES) {
        forecast.body.position =
            vec2_lerp(forecast.previous, forecast.body.position, moment->tick_share);
        scene->bodies[scene->body_count++] = forecast.body;
    }
}

// A missile that the player has fired, and the server has not yet confirmed.
static Forecast forecast_unconfirmed(const Present *present, Tick tick) {
    const View *view = present->view;
    const Pose pose = vehicle_missile_pose(&predictor_frame(present->predictor, tick)->vehicle);
    const SceneBody body = {.id = {UNCONFIRMED_INDEX, 0},
                            .kind = BODY_MISSILE,
                            .side = {(Team)view->own.team, view->self},
                            .position = pose.position,
                            .heading_rad = pose.heading_rad,
                            .target = (uint16_t)view->own.lock,
                            .health = 1};
    return (Forecast){body, tick, pose.position};
}

void missile_picture_add(const Present *present, const ShotMoment *moment,
                         const Launch *own_launches, uint32_t own_launch_count, Scene *scene) {
    const View *view = present->view;
    Flak flak;
    gather_flak(&flak, present->arena, own_launches, own_launch_count);
    for (uint32_t i = 0; i < view->body_count; i++) {
        if (body_is_homing((BodyKind)view->bodies[i].kind)) {
            add_forecast(forecast_start(present, &view->bodies[i]), present, moment, &flak, scene);
        }
    }
    for (Tick tick = view->tick + 1; tick_diff(moment->tick, tick) >= 0; tick++) {
        if (predictor_frame(present->predictor, tick)->fired & 1U << WEAPON_MISSILE) {
            add_forecast(forecast_unconfirmed(present, tick), present, moment, &flak, scene);
        }
    }
}

static const DrawnMissile *find_drawn(const MissileSmoothing *smoothing, BodyId id) {
    for (uint32_t i = 0; i < smoothing->count; i++) {
        if (body_id_equal(smoothing->missiles[i].id, id)) {
            return &smoothing->missiles[i];
        }
    }
    return NULL;
}

static Vec2 offset_for(const MissileSmoothing *smoothing, const Present *present,
                       const SceneBody *body, float elapsed_s) {
    const DrawnMissile *drawn = find_drawn(smoothing, body->id);
    if (drawn == NULL) {
        // Someone else's new missile is already well on its way, so it catches up from its
        // launcher.
        const BodyView *reported = view_find(present->view, body->id.index);
        const bool is_own = body->side.owner == present->view->self && body->side.owner != NO_INDEX;
        return reported == NULL || is_own ? (Vec2){0, 0}
                                          : vec2_sub(body_view_position(reported), body->position);
    }
    const Vec2 expected = vec2_along(drawn->position, drawn->velocity, elapsed_s);
    const Vec2 jump = smoothing->view_tick == present->view->tick
                          ? (Vec2){0, 0}
                          : vec2_sub(expected, body->position);
    return vec2_scale(vec2_add(drawn->offset, jump), expf(-smoothing_per_s * elapsed_s));
}

void missile_picture_smooth(MissileSmoothing *smoothing, const Present *present, float elapsed_s,
                            Scene *scene) {
    MissileSmoothing next;
    next.view_tick = present->view->tick;
    next.count = 0;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        SceneBody *body = &scene->bodies[i];
        if (body_is_homing(body->kind)) {
            const Vec2 offset = offset_for(smoothing, present, body, elapsed_s);
            next.missiles[next.count++] =
                (DrawnMissile){body->id, body->position, body->velocity, offset};
            body->position = vec2_add(body->position, offset);
        }
    }
    *smoothing = next;
}
