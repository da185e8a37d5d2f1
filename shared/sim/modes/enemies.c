#include "sim/modes/enemies.h"

#include "sim/modes/boss.h"
#include "sim/modes/ground.h"
#include "sim/motion/homing.h"
#include "sim/world/bodies.h"
#include "sim/world/missiles.h"
#include "sim/world/pickups.h"
#include "sim/world/shots.h"

enum { EARSHOT_PX = 260 };

bool enemies_is_growing(const World *world, const Body *enemy) {
    return enemy->age_ticks < ticks_from_s(world->arena->rules.tank_grow_s);
}

// Runs the reload. Returns true on the tick that the warning glow begins.
static bool starts_to_charge(const World *world, Body *enemy, bool wants_to_fire, float reload_s) {
    enemy->reload_ticks = tick_down(enemy->reload_ticks);
    if (!wants_to_fire || enemy->reload_ticks > 0 || enemy->charge_ticks > 0 ||
        enemies_is_growing(world, enemy)) {
        return false;
    }
    enemy->reload_ticks = ticks_from_s(reload_s);
    enemy->charge_ticks = ticks_from_s(world->arena->rules.launch_warning_s);
    return true;
}

static bool can_reach(const Body *enemy, const Body *target, float range_px) {
    return enemy->provoked_ticks > 0 ||
           vec2_distance(enemy->pose.position, target->pose.position) <= range_px;
}

// While it glows, it keeps its target and shows when it will launch, so that clients can start the
// missile on time without having heard of it.
static void work_launcher(World *world, Body *enemy, const Body *nearest, float range_px,
                          float reload_s) {
    const Rules *rules = &world->arena->rules;
    const Body *held = bodies_get(world, enemy->target);
    const Body *target = held ? held : nearest;
    enemy->aim_rad = homing_turn_launcher(rules, (Pose){enemy->pose.position, enemy->aim_rad},
                                          target->pose.position);
    if (starts_to_charge(world, enemy, can_reach(enemy, target, range_px), reload_s)) {
        enemy->target = target->id;
    }
    if (enemy->target.index != NO_INDEX && enemy->charge_ticks == 0) {
        const Pose muzzle =
            homing_muzzle(rules, enemy->kind, (Pose){enemy->pose.position, enemy->aim_rad});
        missiles_launch(world, homing_fired_by(enemy->kind), enemy->side, muzzle, target->id);
        enemy->target = NO_BODY;
    }
}

static void step_tank(World *world, Body *tank, const Body *target) {
    const Rules *rules = &world->arena->rules;
    // It halts while it glows, which also tells clients exactly where the missile will start.
    if (tank->target.index == NO_INDEX) {
        ground_drive(world, tank, target->pose.position);
    }
    work_launcher(world, tank, target, rules->launcher_range_px, rules->launcher_reload_s);
}

static void step_launcher(World *world, Body *launcher, const Body *target) {
    const Rules *rules = &world->arena->rules;
    work_launcher(world, launcher, target, rules->seeker_range_px, rules->seeker_reload_s);
}

static void step_tower(World *world, Body *tower, const Body *target) {
    const Rules *rules = &world->arena->rules;
    const float wanted_rad = angle_of(vec2_sub(target->pose.position, tower->pose.position));
    tower->aim_rad = motion_turret(tower->aim_rad, wanted_rad, rules->tower_turn);
    const bool is_lit =
        can_reach(tower, target, rules->tower_range_px) &&
        fabsf(angle_wrap(wanted_rad - tower->aim_rad)) <= rules->tower_cone_deg * RAD_PER_DEG / 2;
    tower->alert_ticks = is_lit;
    if (starts_to_charge(world, tower, is_lit, rules->tower_reload_s)) {
        const Pose from = {tower->pose.position, wanted_rad};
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
        enemy->charge_ticks = tick_down(enemy->charge_ticks);
        const Body *target = bodies_nearest_player(world, enemy->pose.position);
        if (target != NULL) {
            behaviours[enemy->kind](world, enemy, target);
        } else {
            enemy->target = NO_BODY;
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
    if (enemy->kind == BODY_TOWER) {
        shots_call_off(world, enemy->id.index);
    }
    bodies_remove(world, enemy);
    if (enemy->kind == BODY_BOSS) {
        boss_fall(world, enemy);
    } else if (rng_chance(&world->rng, rules->pickup_chance)) {
        pickups_drop(world, enemy->pose.position);
    }
}
