#include "sim/world/hits.h"

#include "sim/world/bodies.h"
#include "sim/world/collision.h"
#include "sim/world/damage.h"
#include "sim/world/missiles.h"
#include "sim/world/shots.h"
#include "sim/world/upgrades.h"

static void relaunch_at_player(World *world, const Launch *launch, const Flight *flight) {
    const Body *target = bodies_nearest_player(world, flight->shot.position);
    const Vec2 toward =
        target ? vec2_sub(target->pose.position, flight->shot.position) : flight->shot.direction;
    const Pose from = {flight->shot.position, angle_of(toward)};
    shots_fire(world, launch_make(world->arena, SHOT_REAIMED, world->tick, launch->source,
                                  TEAM_ENEMY, from));
}

static BankShot bank_shot_of(const ShotSpec *spec, const Flight *flight) {
    return (BankShot){(uint32_t)(spec->bounces - max_int(flight->shot.bounces_left, 0)),
                      (uint32_t)((float)flight->age_ticks * TICK_S * spec->speed)};
}

static void strike(World *world, const Volley *volley, const Flight *flight, Body *victim) {
    const ShotKind kind = (ShotKind)volley->launch.kind;
    const ShotSpec *spec = &world->arena->shots[kind];
    const PlayerSlot owner = launch_side(&volley->launch).owner;
    if (body_is_enemy(victim->kind)) {
        if (!volley->pierces && arena_shield_stops(world->arena, victim->kind, victim->aim_rad,
                                                   flight->shot.direction)) {
            const Body spark = {.id = victim->id, .pose.position = flight->previous};
            world_emit(world, EVENT_DEFLECTED, &spark, owner, victim->kind);
            return;
        }
        if (kind != SHOT_RICOCHET) {
            upgrades_trigger(world, owner, FIRES_ON_HIT, victim);
        }
    }
    const uint64_t kills = world->totals.kills;
    damage_apply(world, victim, (Hit){owner, (Weapon)volley->weapon, spec->damage});
    if (world->totals.kills > kills) {
        deeds_note_bank_shot(world, owner, bank_shot_of(spec, flight));
    }
}

// Returns whether the shot flies on.
static bool resolve_step(World *world, const Volley *volley, const Flight *flight,
                         float rewind_px) {
    const ShotSpec *spec = &world->arena->shots[volley->launch.kind];
    const Mover mover = {
        .sweep = {{.radius_px = spec->radius_px}, 0, flight->previous, flight->shot.position},
        .meets = world->arena->meets[spec->layer],
        .side = launch_side(&volley->launch),
        .can_be_dodged = spec->layer != LAYER_BULLETS,
        .only_entering = shot_rows[volley->launch.kind].starts_inside ||
                         (volley->pierces && flight->age_ticks > 1),
        .rewind_ticks = volley->rewind_ticks,
        .rewind_px = rewind_px};
    Body *victim = collision_first(world, &mover);
    if (victim != NULL) {
        strike(world, volley, flight, victim);
        return volley->pierces && flight->phase == FLIGHT_FLYING;
    }
    if (flight->phase == FLIGHT_REAIMING) {
        relaunch_at_player(world, &volley->launch, flight);
    }
    return flight->phase == FLIGHT_FLYING;
}

static void step_volley(World *world, Volley *volley, float rewind_px) {
    Launch *launch = &volley->launch;
    const int32_t age_ticks = tick_diff(world->tick, launch->tick);
    bool is_first = true;
    for (uint32_t left = launch->alive; left != 0; left &= left - 1) {
        const int32_t number = __builtin_ctz(left);
        Flight *flight = &world->flights[volley->first_flight + (uint32_t)number];
        flight_advance(flight, world->arena, launch, number, age_ticks);
        const Vec2 position = flight->shot.position;
        volley->bounds =
            is_first ? (Rect){position, position} : rect_including(volley->bounds, position);
        is_first = false;
        if (flight->phase != FLIGHT_WAITING && !resolve_step(world, volley, flight, rewind_px)) {
            launch->alive &= ~(1U << number);
        }
    }
}

void hits_step_shots(World *world) {
    float rewind_px[VIEW_DELAY_MAX_TICKS + 1];
    for (int32_t ticks = 0; ticks <= VIEW_DELAY_MAX_TICKS; ticks++) {
        rewind_px[ticks] = bodies_travel_px(world, ticks);
    }
    for (uint32_t i = 0; i < world->volley_count; i++) {
        step_volley(world, &world->volleys[i], rewind_px[world->volleys[i].rewind_ticks]);
    }
}

// Hurts the foes around a missile that has ended, but for the one that it hit. Walls give cover.
static void burst(World *world, const Body *missile, const Body *hit_squarely) {
    const Arena *arena = world->arena;
    const Vec2 centre = missile->pose.position;
    const float radius_px =
        quantity_value(body_specs[missile->kind].missile.burst_radius_px, &arena->rules);
    if (radius_px == 0) {
        return;
    }
    const Sweep blast = {{.radius_px = radius_px}, 0, centre, centre};
    const bool meets_walls = arena_layers_meet(arena, LAYER_MISSILES, LAYER_WALLS);
    BodyQuery query;
    bodies_query(&query, world, missiles_prey(arena), rect_around(centre, radius_px, radius_px));
    for (Body *body; (body = bodies_next(&query)) != NULL;) {
        const Vec2 position = body->pose.position;
        const Sweep target = {arena->shapes[body->kind], body->pose.heading_rad, position,
                              position};
        float when = 0;
        if (body != hit_squarely && !body->is_dodging &&
            !sides_are_friendly(missile->side, body->side) && sweeps_meet(&blast, &target, &when) &&
            !(meets_walls && map_raycast(&arena->map, missile->previous, position).hit)) {
            damage_apply(world, body,
                         (Hit){missile->side.owner, missile->weapon, arena->rules.burst_damage});
        }
    }
}

static void collide(World *world, Body *missile) {
    const Arena *arena = world->arena;
    const Rules *rules = &arena->rules;
    const MissileTraits *traits = &body_specs[missile->kind].missile;
    WallHit wall = {.share = 1};
    if (arena_layers_meet(arena, LAYER_MISSILES, LAYER_WALLS)) {
        wall = map_raycast(&arena->map, missile->previous, missile->pose.position);
    }
    if (wall.hit) {
        missile->pose.position = vec2_lerp(missile->previous, missile->pose.position, wall.share);
    }
    // An enemy's missile passes through enemies, so it need not look for them.
    const LayerMask friends = missile->side.team == TEAM_ENEMY ? LAYER_BIT(LAYER_ENEMIES) : 0;
    Mover mover = {.meets = arena->meets[LAYER_MISSILES] & ~friends,
                   .side = missile->side,
                   .can_be_dodged = true};
    bodies_sweep(world, missile, 0, &mover.sweep);
    Body *victim = collision_first(world, &mover);
    if (victim != NULL) {
        const float share = missile->is_unlocked ? rules->unlocked_share : 1;
        const int32_t damage =
            missile->side.owner == NO_INDEX
                ? 1
                : max_int(1, round_to_int(share * quantity_value(traits->damage, rules)));
        damage_apply(world, victim, (Hit){missile->side.owner, missile->weapon, damage});
        upgrades_trigger(world, missile->side.owner, FIRES_ON_BURST, missile);
    }
    const float life_s = quantity_value(traits->life_s, rules);
    if (victim != NULL || wall.hit || missile->age_ticks >= ticks_from_s(life_s)) {
        missiles_explode(world, missile, NO_INDEX);
        burst(world, missile, victim);
    }
}

void hits_collide_missiles(World *world) {
    for (uint32_t n = 0; n < world->pooled_count; n++) {
        Body *missile = missiles_at(world, n);
        if (missile != NULL) {
            collide(world, missile);
        }
    }
}
