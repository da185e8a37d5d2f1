#include "sim/enemies.h"

#include "sim/bodies.h"
#include "sim/boss.h"
#include "sim/ground.h"
#include "sim/missiles.h"
#include "sim/pickups.h"
#include "sim/shots.h"

enum { EARSHOT_PX = 260, SEEKER_MUZZLE_PX = 24 };

bool enemies_is_growing(const World *world, const Body *enemy) {
    return enemy->age_ticks < ticks_from_s(world->arena->rules.tank_grow_s);
}

// Runs the reload and the warning glow. Returns true on the tick of the launch.
static bool launch_is_due(const World *world, Body *enemy, bool wants_to_fire, float reload_s) {
    enemy->reload_ticks = tick_down(enemy->reload_ticks);
    if (enemy->charge_ticks > 0) {
        return --enemy->charge_ticks == 0;
    }
    if (!wants_to_fire || enemy->reload_ticks > 0 || enemies_is_growing(world, enemy)) {
        return false;
    }
    enemy->reload_ticks = ticks_from_s(reload_s);
    enemy->charge_ticks = ticks_from_s(world->arena->rules.launch_warning_s);
    return enemy->charge_ticks == 0;
}

static bool can_reach(const Body *enemy, const Body *target, float range_px) {
    return enemy->provoked_ticks > 0 ||
           vec2_distance(enemy->pose.position, target->pose.position) <= range_px;
}

static float bearing_rad(const Body *enemy, const Body *target) {
    return angle_of(vec2_sub(target->pose.position, enemy->pose.position));
}

static void launch_homing(World *world, const Body *enemy, BodyKind kind, float muzzle_px,
                          const Body *target) {
    const Vec2 muzzle =
        vec2_along(enemy->pose.position, angle_direction(enemy->aim_rad), muzzle_px);
    missiles_launch(world, kind, enemy->side, (Pose){muzzle, enemy->aim_rad}, target->id);
}

static void turn_launcher(const Rules *rules, Body *enemy, const Body *target) {
    enemy->aim_rad = motion_turret(enemy->aim_rad, bearing_rad(enemy, target),
                                   rules->launcher_turn * RAD_PER_DEG * TICK_S);
}

static void step_tank(World *world, Body *tank, const Body *target) {
    const Rules *rules = &world->arena->rules;
    ground_drive(world, tank, target->pose.position);
    turn_launcher(rules, tank, target);
    if (launch_is_due(world, tank, can_reach(tank, target, rules->launcher_range_px),
                      rules->launcher_reload_s)) {
        launch_homing(world, tank, BODY_MISSILE, rules->launcher_muzzle_px, target);
    }
}

static void step_launcher(World *world, Body *launcher, const Body *target) {
    const Rules *rules = &world->arena->rules;
    turn_launcher(rules, launcher, target);
    if (launch_is_due(world, launcher, can_reach(launcher, target, rules->seeker_range_px),
                      rules->seeker_reload_s)) {
        launch_homing(world, launcher, BODY_SEEKER, SEEKER_MUZZLE_PX, target);
    }
}

static void step_tower(World *world, Body *tower, const Body *target) {
    const Rules *rules = &world->arena->rules;
    const float wanted_rad = bearing_rad(tower, target);
    tower->aim_rad = motion_turret(tower->aim_rad, wanted_rad, rules->tower_turn);
    const bool is_lit =
        can_reach(tower, target, rules->tower_range_px) &&
        fabsf(angle_wrap(wanted_rad - tower->aim_rad)) <= rules->tower_cone_deg * RAD_PER_DEG / 2;
    tower->alert_ticks = is_lit;
    if (launch_is_due(world, tower, is_lit, rules->tower_reload_s)) {
        const Pose from = {tower->pose.position, is_lit ? wanted_rad : tower->aim_rad};
        shots_fire(
            world,
            launch_make(world->arena, SHOT_TOWER, world->tick, tower->id.index, TEAM_ENEMY, from),
            0);
    }
}

void enemies_step(World *world) {
    static void (*const behaviours[BODY_KIND_COUNT])(World *, Body *, const Body *) = {
        [BODY_TANK] = step_tank,
        [BODY_TOWER] = step_tower,
        [BODY_LAUNCHER] = step_launcher,
        [BODY_BOSS] = boss_step};
    for (uint32_t n = 0; n < world->pooled_count; n++) {
        Body *enemy = &world->bodies[world->pooled[n]];
        if (!enemy->live || behaviours[enemy->kind] == NULL || enemy->age_ticks == 0) {
            continue;
        }
        enemy->provoked_ticks = tick_down(enemy->provoked_ticks);
        const Body *target = bodies_nearest_player(world, enemy->pose.position);
        if (target != NULL) {
            behaviours[enemy->kind](world, enemy, target);
        } else {
            enemy->charge_ticks = 0;
        }
    }
}

void enemies_take_hit(World *world, Body *enemy, PlayerSlot attacker) {
    const Rules *rules = &world->arena->rules;
    const Rect earshot = rect_around(enemy->pose.position, EARSHOT_PX, EARSHOT_PX);
    const uint32_t count = bodies_near(world, LAYER_BIT(LAYER_ENEMIES), earshot);
    for (uint32_t i = 0; i < count; i++) {
        world->bodies[world->found[i]].provoked_ticks = ticks_from_s(rules->retaliation_s);
    }
    if (enemy->health > 0) {
        return;
    }
    world_emit(world, EVENT_DESTROYED, enemy, attacker, enemy->kind);
    bodies_remove(world, enemy);
    if (enemy->kind == BODY_BOSS) {
        boss_fall(world, enemy);
    } else if (rng_chance(&world->rng, rules->pickup_chance)) {
        pickups_drop(world, enemy->pose.position);
    }
}
