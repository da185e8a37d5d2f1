#include "client/core/missile_display.h"

#include "sim/motion/homing.h"

enum { BULLETS_MAX = 64, NEAR_PX = 120 };
static const float smoothing_per_s = 30;

// The player's own bullets, each of which can seem to hit one missile.
typedef struct {
    const Launch *launch;
    int32_t number;
    Flight start;
} Bullet;

typedef struct {
    uint32_t count;
    Bullet bullets[BULLETS_MAX];
} OwnBullets;

static void gather_own_bullets(OwnBullets *own, const Arena *arena, const Launch *launches,
                               uint32_t count) {
    own->count = 0;
    for (const Launch *launch = launches; launch != NULL && launch < launches + count; launch++) {
        const bool can_hit =
            arena_layers_meet(arena, arena->shots[launch->kind].layer, LAYER_MISSILES);
        for (uint32_t left = can_hit ? launch->alive : 0; left != 0 && own->count < BULLETS_MAX;
             left &= left - 1) {
            const int32_t number = __builtin_ctz(left);
            own->bullets[own->count++] =
                (Bullet){launch, number, flight_start(arena, launch, number)};
        }
    }
}

static bool is_shot_down(OwnBullets *own, const Arena *arena, Forecast *forecast) {
    SceneBody *body = &forecast->body;
    const Sweep missile = {arena->shapes[body->kind], body->heading_rad, forecast->previous,
                           body->position};
    for (uint32_t i = own->count; i-- > 0 && body->health > 0;) {
        const Bullet *bullet = &own->bullets[i];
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
            own->bullets[i] = own->bullets[--own->count];
            body->health--;
        }
    }
    return body->health <= 0;
}

static void add_forecast(Forecast forecast, const ForecastBasis *basis, const ShotTiming *moment,
                         OwnBullets *own, Scene *scene) {
    while (tick_diff(moment->tick, forecast.tick) > 0) {
        // A hit shows until the end of its own tick, so that the two are seen to touch.
        const bool has_moved = !vec2_is_zero(vec2_sub(forecast.previous, forecast.body.position));
        if (has_moved &&
            (forecast_has_ended(&forecast, basis) || is_shot_down(own, basis->arena, &forecast))) {
            return;
        }
        forecast_step(&forecast, basis);
    }
    if (scene->body_count < SCENE_MAX_BODIES) {
        forecast.body.position =
            vec2_lerp(forecast.previous, forecast.body.position, moment->tick_share);
        scene->bodies[scene->body_count++] = forecast.body;
    }
}

// Only a launch that is later than the view is news.
static bool has_launched_since(const View *view, const BodyView *enemy, Tick tick) {
    return body_view_will_launch(enemy) &&
           tick_diff(body_view_launch_tick(enemy), view->tick) > 0 &&
           tick_diff(tick, body_view_launch_tick(enemy)) >= 0;
}

void missile_display_add(const ForecastBasis *basis, const ShotTiming *moment,
                         const Launch *own_launches, uint32_t own_launch_count, Scene *scene) {
    const View *view = basis->view;
    OwnBullets own;
    gather_own_bullets(&own, basis->arena, own_launches, own_launch_count);
    for (uint32_t i = 0; i < view->body_count; i++) {
        if (body_is_homing((BodyKind)view->bodies[i].kind)) {
            add_forecast(forecast_start(basis, &view->bodies[i]), basis, moment, &own, scene);
        } else if (has_launched_since(view, &view->bodies[i], moment->tick)) {
            add_forecast(forecast_announced(basis, &view->bodies[i]), basis, moment, &own, scene);
        }
    }
    for (Tick tick = view->tick + 1; tick_diff(moment->tick, tick) >= 0; tick++) {
        const WeaponSet fired = predictor_at(basis->predictor, tick)->fired;
        for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
            const bool launches = (fired & WEAPON_BIT(weapon)) != 0 && weapon_specs[weapon].homes;
            for (uint32_t i = 0; launches && i < forecast_salvo_size(basis); i++) {
                add_forecast(forecast_own(basis, weapon, tick, i), basis, moment, &own, scene);
            }
        }
    }
}

void missile_display_time_warnings(const ForecastBasis *basis, Tick tick, Scene *scene) {
    for (SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        const bool can_glow = body_is_enemy(body->kind) ||
                              (body_is_vehicle(body->kind) && body->id.index != scene->self);
        const BodyView *newest = can_glow ? view_find(basis->view, body->id.index) : NULL;
        if (newest != NULL) {
            const bool glows = (newest->flags & BODY_CHARGING) != 0 &&
                               !has_launched_since(basis->view, newest, tick);
            body->flags = (body->flags & ~(uint32_t)BODY_CHARGING) | (glows ? BODY_CHARGING : 0);
            body->target = body_is_vehicle(body->kind) ? newest->target : body->target;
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

static Vec2 offset_for(const MissileSmoothing *smoothing, const ForecastBasis *basis,
                       const SceneBody *body, float elapsed_s) {
    const DrawnMissile *drawn = find_drawn(smoothing, body->id);
    if (drawn == NULL) {
        // One that came unannounced is already well on its way, so it catches up from its launcher.
        const BodyView *reported = view_find(basis->view, body->id.index);
        const bool was_foreseen = body->side.owner == NO_INDEX
                                      ? basis->arena->rules.launch_warning_s > 0
                                      : body->side.owner == basis->view->self;
        return reported == NULL || was_foreseen
                   ? (Vec2){0, 0}
                   : vec2_sub(body_view_position(reported), body->position);
    }
    const Vec2 expected = vec2_along(drawn->position, drawn->velocity, elapsed_s);
    const Vec2 jump = smoothing->view_tick == basis->view->tick
                          ? (Vec2){0, 0}
                          : vec2_sub(expected, body->position);
    return vec2_scale(vec2_add(drawn->offset, jump), expf(-smoothing_per_s * elapsed_s));
}

void missile_display_smooth(MissileSmoothing *smoothing, const ForecastBasis *basis,
                            float elapsed_s, Scene *scene) {
    MissileSmoothing next;
    next.view_tick = basis->view->tick;
    next.count = 0;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        SceneBody *body = &scene->bodies[i];
        if (body_is_homing(body->kind)) {
            const Vec2 offset = offset_for(smoothing, basis, body, elapsed_s);
            next.missiles[next.count++] =
                (DrawnMissile){body->id, body->position, body->velocity, offset};
            const float slack =
                scene->alive ? scene_slack(body->position, scene->vehicle.position) : 1;
            body->position = vec2_along(body->position, offset, slack);
        }
    }
    *smoothing = next;
}
