#include "sim/modes/enemies.h"

#include "sim/modes/boss.h"
#include "sim/modes/ground.h"
#include "sim/motion/homing.h"
#include "sim/world/bodies.h"
#include "sim/world/missiles.h"
#include "sim/world/shots.h"

enum { OVERSHOOT_TICKS = 50 };
static const float sights_cosine = 0.97F;

// Runs the reload. Returns true on the tick that the warning glow begins.
static bool starts_to_charge(const World *world, Body *enemy, bool wants_to_fire) {
    const Rules *rules = &world->arena->rules;
    enemy->reload_ticks = tick_down(enemy->reload_ticks);
    if (!wants_to_fire || enemy->reload_ticks > 0 || enemy->charge_ticks > 0 ||
        enemy_is_growing(world, enemy)) {
        return false;
    }
    enemy->reload_ticks =
        ticks_from_s(quantity_value(body_specs[enemy->kind].enemy.reload_s, rules));
    enemy->charge_ticks = ticks_from_s(rules->launch_warning_s);
    return true;
}

static bool can_reach(const Rules *rules, const Body *enemy, const Body *target) {
    const float range_px = quantity_value(body_specs[enemy->kind].enemy.range_px, rules);
    return enemy->provoked_ticks > 0 ||
           vec2_distance(enemy->pose.position, target->pose.position) <= range_px;
}

// While it glows, it keeps its target and shows when it will launch, so that clients can start the
// missile on time without having heard of it.
static void work_launcher(World *world, Body *enemy, const Body *nearest) {
    const Rules *rules = &world->arena->rules;
    const Body *held = bodies_get(world, enemy->target);
    const Body *target = held ? held : nearest;
    enemy->aim_rad = homing_turn_launcher(rules, (Pose){enemy->pose.position, enemy->aim_rad},
                                          target->pose.position);
    if (starts_to_charge(world, enemy, can_reach(rules, enemy, target))) {
        enemy->target = target->id;
    }
    if (enemy->target.index != NO_INDEX && enemy->charge_ticks == 0) {
        const Pose muzzle =
            homing_muzzle(rules, enemy->kind, (Pose){enemy->pose.position, enemy->aim_rad});
        missiles_launch(world, homing_fired_by(enemy->kind), enemy->side, muzzle, target->id);
        enemy->target = NO_BODY;
    }
}

static void announce_shot(World *world, const Body *enemy, Pose from) {
    shots_fire(world, launch_make(world->arena, body_specs[enemy->kind].enemy.shot, world->tick,
                                  enemy->id.index, TEAM_ENEMY, from));
}

static void work_searchlight(World *world, Body *tower, const Body *target) {
    const Rules *rules = &world->arena->rules;
    const float wanted_rad = angle_of(vec2_sub(target->pose.position, tower->pose.position));
    tower->aim_rad = motion_turret(tower->aim_rad, wanted_rad, rules->tower_turn);
    const bool is_lit =
        can_reach(rules, tower, target) &&
        fabsf(angle_wrap(wanted_rad - tower->aim_rad)) <= rules->tower_cone_deg * RAD_PER_DEG / 2;
    tower->alert_ticks = is_lit;
    if (starts_to_charge(world, tower, is_lit)) {
        announce_shot(world, tower, (Pose){tower->pose.position, wanted_rad});
    }
}

static float turn_rad_per_tick(const World *world, const Body *enemy) {
    return quantity_value(body_specs[enemy->kind].enemy.turn_deg, &world->arena->rules) *
           RAD_PER_DEG * TICK_S;
}

static bool is_in_sights(const World *world, const Body *enemy, const Body *target) {
    const Vec2 toward = vec2_unit(vec2_sub(target->pose.position, enemy->pose.position));
    return can_reach(&world->arena->rules, enemy, target) &&
           vec2_dot(toward, angle_direction(enemy->aim_rad)) > sights_cosine;
}

static void work_turret(World *world, Body *enemy, const Body *target) {
    if (enemy->charge_ticks == 0) {
        enemy->aim_rad = motion_turret(
            enemy->aim_rad, angle_of(vec2_sub(target->pose.position, enemy->pose.position)),
            turn_rad_per_tick(world, enemy));
    }
    if (starts_to_charge(world, enemy, is_in_sights(world, enemy, target))) {
        announce_shot(world, enemy, (Pose){enemy->pose.position, enemy->aim_rad});
    }
}

// It holds its course while it glows, so its shot leaves from where it will be, and for a while
// after, so that it overshoots and gives the player a turn.
static void strafe(World *world, Body *enemy, const Body *target) {
    const Arena *arena = world->arena;
    const float speed = enemy_is_growing(world, enemy)
                            ? 0
                            : quantity_value(body_specs[enemy->kind].enemy.speed, &arena->rules);
    enemy->detour_ticks = tick_down(enemy->detour_ticks);
    if (enemy->detour_ticks == 0) {
        enemy->aim_rad = motion_turret(
            enemy->aim_rad, angle_of(vec2_sub(target->pose.position, enemy->pose.position)),
            turn_rad_per_tick(world, enemy));
    }
    enemy->pose = motion_straight((Pose){enemy->pose.position, enemy->aim_rad}, speed);
    enemy->pose.position = rect_clamp(map_bounds(&arena->map), enemy->pose.position);
    if (starts_to_charge(world, enemy, is_in_sights(world, enemy, target))) {
        // Unequal runs keep a pack from merging into one.
        enemy->detour_ticks = enemy->charge_ticks + rng_int(&world->rng, 10, OVERSHOOT_TICKS);
        const Vec2 later = vec2_along(enemy->pose.position, angle_direction(enemy->aim_rad),
                                      speed * TICK_S * (float)enemy->charge_ticks);
        announce_shot(world, enemy,
                      (Pose){rect_clamp(map_bounds(&arena->map), later), enemy->aim_rad});
    }
}

static void hunt(World *world, Body *enemy, const Body *target) {
    const EnemyTraits *traits = &body_specs[enemy->kind].enemy;
    // It halts while it glows, which also tells clients exactly where its attack will start.
    if (traits->drives && enemy->target.index == NO_INDEX && enemy->charge_ticks == 0) {
        ground_drive(world, enemy, target->pose.position);
    }
    switch (traits->attack) {
    case ATTACK_MISSILE:
        work_launcher(world, enemy, target);
        break;
    case ATTACK_SEARCHLIGHT:
        work_searchlight(world, enemy, target);
        break;
    case ATTACK_TURRET:
        work_turret(world, enemy, target);
        break;
    case ATTACK_STRAFE:
        strafe(world, enemy, target);
        break;
    case ATTACK_PATTERNS:
        boss_step(world, enemy, target);
        break;
    case ATTACK_NONE:
        break;
    }
}

void enemies_step(World *world) {
    for (uint32_t n = 0; n < world->pooled_count; n++) {
        Body *enemy = &world->bodies[world->pooled[n]];
        if (!enemy->live || !body_is_enemy(enemy->kind) || enemy->age_ticks == 0) {
            continue;
        }
        enemy->provoked_ticks = tick_down(enemy->provoked_ticks);
        enemy->charge_ticks = tick_down(enemy->charge_ticks);
        const Body *target = bodies_nearest_player(world, enemy->pose.position);
        if (target != NULL && !world->players[target->id.index].is_spared) {
            hunt(world, enemy, target);
        } else {
            enemy->target = NO_BODY;
        }
    }
}
