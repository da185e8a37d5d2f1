#include "client/core/forecast.h"

#include "sim/motion/homing.h"
#include "sim/view/scene_builder.h"

// No body has an index with the top bit set.
enum { EXTRAPOLATE_TICKS = 20, UNLAUNCHED_INDEX = 1 << 15 };

Forecast forecast_start(const ForecastBasis *basis, const BodyView *missile) {
    const SceneBody body = scene_body_of(basis->arena, missile);
    // A server could leave one deferred for ever.
    const Tick oldest = basis->view->tick - TICKS_PER_S;
    return (Forecast){body, tick_diff(missile->sampled, oldest) > 0 ? missile->sampled : oldest,
                      body.position};
}

static const Vehicle *own_vehicle(const Predictor *predictor, Tick tick) {
    const int32_t known_ticks = tick_diff(predictor->newest_tick, predictor->confirmed_tick);
    const int32_t ahead = clamp_int(tick_diff(tick, predictor->confirmed_tick), 0, known_ticks);
    return &predictor_at(predictor, predictor->confirmed_tick + (Tick)ahead)->vehicle;
}

static Vec2 own_position(const Predictor *predictor, Tick tick) {
    return own_vehicle(predictor, tick)->position;
}

static bool find_target(const ForecastBasis *basis, uint16_t index, Tick tick, Vec2 *position) {
    if (index == basis->view->self && basis->view->alive) {
        *position = own_position(basis->predictor, tick);
        return true;
    }
    const BodyView *target = view_find(basis->view, index);
    if (target != NULL) {
        const int32_t ticks = clamp_int(tick_diff(tick, target->sampled), 0, EXTRAPOLATE_TICKS);
        *position = vec2_along(body_view_position(target), (Vec2){target->vx, target->vy},
                               (float)ticks / VIEW_VELOCITY_UNITS);
    }
    return target != NULL;
}

static Forecast forecast_launch(const ForecastBasis *basis, const SceneBody *launcher,
                                BodyKind kind, Pose muzzle, uint16_t target, Tick tick) {
    const SceneBody body = {.id = {launcher->id.index | UNLAUNCHED_INDEX, launcher->id.generation},
                            .kind = kind,
                            .side = launcher->side,
                            .position = muzzle.position,
                            .heading_rad = muzzle.heading_rad,
                            .target = target,
                            .health = arena_full_health(basis->arena, kind)};
    return (Forecast){body, tick, muzzle.position};
}

Forecast forecast_announced(const ForecastBasis *basis, const BodyView *enemy) {
    const Rules *rules = &basis->arena->rules;
    const SceneBody launcher = scene_body_of(basis->arena, enemy);
    const Tick launch_tick = body_view_launch_tick(enemy);
    Pose turret = {launcher.position, launcher.aim_rad};
    for (Tick tick = enemy->sampled; tick != launch_tick;) {
        Vec2 target;

        if (find_target(basis, enemy->target, ++tick, &target)) {
            turret.heading_rad = homing_turn_launcher(rules, turret, target);
        }
    }
    return forecast_launch(basis, &launcher, homing_fired_by(launcher.kind),
                           homing_muzzle(rules, launcher.kind, turret), enemy->target, launch_tick);
}

uint32_t forecast_salvo_size(const ForecastBasis *basis) {
    return max_uint(basis->view->own.lock_count, 1);
}

Forecast forecast_own(const ForecastBasis *basis, Weapon weapon, Tick tick, uint32_t number) {
    const OwnStatus *own = &basis->view->own;
    const PlayerSlot self = basis->view->self;
    const SceneBody launcher = {.id = {self, (uint16_t)number}, .side = {(Team)own->team, self}};
    const Pose muzzle = vehicle_missile_pose(&predictor_at(basis->predictor, tick)->vehicle, number,
                                             forecast_salvo_size(basis));
    return forecast_launch(basis, &launcher, weapon_specs[weapon].missile, muzzle,
                           number < own->lock_count ? own->locks[number] : NO_INDEX, tick);
}

// As the server will, so that a dodge is seen to work at once. Only the server picks a new target.
static void meet_own_dodge(SceneBody *missile, const ForecastBasis *basis, Tick tick) {
    const Rules *rules = &basis->arena->rules;
    const View *view = basis->view;
    if (!view->alive || missile->target != view->self) {
        return;
    }
    const Vehicle *own = own_vehicle(basis->predictor, tick);
    if (own->dodge_ticks == 0 || !homing_is_shaken_off(rules, missile->position, own->position)) {
        return;
    }
    missile->target = NO_INDEX;
    if (homing_changes_sides(rules, missile->side)) {
        missile->id.generation = (uint16_t)((missile->id.generation + 1) % VIEW_GENERATIONS);
        missile->kind = body_specs[missile->kind].missile.turns_into;
        missile->side = (Side){(Team)view->own.team, view->self};
    }
}

void forecast_step(Forecast *forecast, const ForecastBasis *basis) {
    SceneBody *body = &forecast->body;
    meet_own_dodge(body, basis, ++forecast->tick);
    Vec2 target;
    const bool has_target = find_target(basis, body->target, forecast->tick, &target);
    const Pose pose =
        homing_step(&basis->arena->rules, body->kind, (Pose){body->position, body->heading_rad},
                    &body->acceleration, has_target ? &target : NULL);
    forecast->previous = body->position;
    body->velocity = vec2_scale(vec2_sub(pose.position, body->position), TICKS_PER_S);
    body->position = pose.position;
    body->heading_rad = pose.heading_rad;
}

Sweep forecast_own_sweep(const ForecastBasis *basis, Tick tick) {
    const Vehicle *vehicle = &predictor_at(basis->predictor, tick)->vehicle;
    return (Sweep){basis->arena->shapes[vehicle->kind], vehicle->heading_rad,
                   own_position(basis->predictor, tick - 1), own_position(basis->predictor, tick)};
}

bool forecast_has_ended(const Forecast *forecast, const ForecastBasis *basis) {
    const Arena *arena = basis->arena;
    const View *view = basis->view;
    const SceneBody *body = &forecast->body;
    if (arena_layers_meet(arena, LAYER_MISSILES, LAYER_WALLS) &&
        map_raycast(&arena->map, forecast->previous, body->position).hit) {
        return true;
    }
    if (!view->alive || tick_diff(forecast->tick, view->tick) <= 0 ||
        own_vehicle(basis->predictor, forecast->tick)->dodge_ticks > 0 ||
        sides_are_friendly(body->side, (Side){(Team)view->own.team, view->self})) {
        return false;
    }
    const Sweep missile = {arena->shapes[body->kind], body->heading_rad, forecast->previous,
                           body->position};
    const Sweep own = forecast_own_sweep(basis, forecast->tick);
    float when = 0;
    return sweeps_meet(&missile, &own, &when);
}

static bool chases_player(const View *view, const BodyView *body) {
    return body != NULL && body_is_homing((BodyKind)body->kind) && view->alive &&
           body->target == view->self;
}

uint32_t chase_log_check(ChaseLog *log, const ForecastBasis *basis, float errors_px[CHASERS_MAX]) {
    const View *view = basis->view;
    const ChaseEntry *entry = &log->entries[view->tick % CHASE_LOG_TICKS];
    uint32_t errors = 0;
    const bool is_logged =
        tick_diff(log->newest_tick, view->tick) >= 0 && entry->tick == view->tick;
    for (uint32_t i = 0; is_logged && i < entry->count; i++) {
        const BodyView *body = view_find(view, entry->ids[i].index);
        if (chases_player(view, body) && body->generation == entry->ids[i].generation &&
            body->sampled == view->tick) {
            errors_px[errors++] = vec2_distance(body_view_position(body), entry->positions[i]);
        }
    }
    log->count = 0;
    for (uint32_t i = 0; i < view->body_count && log->count < CHASERS_MAX && !view->match.paused;
         i++) {
        if (chases_player(view, &view->bodies[i])) {
            log->chasers[log->count++] = forecast_start(basis, &view->bodies[i]);
        }
    }
    return errors;
}

void chase_log_extend(ChaseLog *log, const ForecastBasis *basis) {
    if (log->count == 0) {
        return;
    }
    const Tick tick = basis->predictor->newest_tick;
    ChaseEntry *entry = &log->entries[tick % CHASE_LOG_TICKS];
    entry->tick = log->newest_tick = tick;
    entry->count = log->count;
    for (uint32_t i = 0; i < log->count; i++) {
        Forecast *chaser = &log->chasers[i];
        while (tick_diff(tick, chaser->tick) > 0) {
            forecast_step(chaser, basis);
        }
        entry->ids[i] = chaser->body.id;
        entry->positions[i] = chaser->body.position;
    }
}
