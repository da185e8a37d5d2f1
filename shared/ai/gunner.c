#include "ai/gunner.h"

#include <float.h>

enum { BURST_CYCLE_THOUGHTS = 16, LONGEST_LOCK_THOUGHTS = 2 * THOUGHTS_PER_S };
// A tougher missile is better dodged than shot at.
enum { FRAIL_MISSILE_HEALTH = 2 };

// A rival behind cover this near is worth keeping there, while the gun is cool.
static const float suppress_px = 560;
static const float gun_range_px = 300;
static const float longest_lock_px = 520;
static const float lock_slack_rad = 0.5F;
// It rests a hot gun until this share of its heat has gone.
static const float resting_share = 0.2F;
static const float cooling_during_windup = 0.1F;
static const float gun_slack_rad = 0.3F;
static const float cannon_slack_rad = 0.03F;

void gunner_start(Gunner *gunner, const Vehicle *vehicle) {
    *gunner = (Gunner){.target_id = NO_BODY, .aim_rad = vehicle->aim_rad};
    gunner->aim_point.position =
        vec2_along(vehicle->position, angle_direction(vehicle->aim_rad), VIEW_HEIGHT_PX);
}

Target gunner_pick_target(Gunner *gunner, const Senses *senses) {
    Target best = {0};
    float best_px = FLT_MAX;
    for (int32_t i = 0; i < senses->foes.count; i++) {
        const SceneBody *foe = senses->foes.bodies[i];
        // Each foe counts as nearer or further than it is, by how good a target it makes.
        float px = senses->foes.distances_px[i];
        px *= body_id_equal(foe->id, gunner->target_id) ? 0.6F : 1;
        px += (foe->flags & BODY_SHIELDED) != 0 ? 400 : 0;
        if (px >= best_px) {
            continue;
        }
        const bool exposed = senses_clear_shot(senses, foe->position);
        px += exposed ? 0 : 500;
        if (px < best_px) {
            best_px = px;
            best = (Target){foe, exposed};
        }
    }

    if (best.body == NULL) {
        gunner->target_id = NO_BODY;
    } else if (body_id_equal(best.body->id, gunner->target_id)) {
        // A dodge is over before a shot could meet it, so it is not led.
        const float weight = (best.body->flags & BODY_DODGING) != 0 ? 0 : 0.5F;
        gunner->target_velocity = vec2_lerp(gunner->target_velocity, best.body->velocity, weight);
    } else {
        gunner->target_id = best.body->id;
        gunner->target_velocity = best.body->velocity;
        gunner->reaction_thoughts = senses->skill->reaction_thoughts;
    }
    return best;
}

static void set_aim_point(Gunner *gunner, const Senses *senses, MovingPoint aim_point,
                          float slack_rad) {
    const float distance_px = vec2_distance(senses->position, aim_point.position);
    gunner->aim_point = aim_point;
    gunner->tolerance_rad = slack_rad + DRIVE_HALF_PX / max_float(distance_px, 1);
}

static bool uses(const Senses *senses, Weapon weapon) {
    return (senses->weapons & WEAPON_BIT(weapon)) != 0;
}

static const ShotSpec *gun_of(const Senses *senses) {
    return &senses->arena->shots[weapon_shot(WEAPON_GUN, senses->scene->vehicle.kind, PICKUP_NONE)];
}

static void aim_gun(Gunner *gunner, const Senses *senses, MovingPoint point) {
    const Solution solution = ballistics_solve(gun_of(senses), senses->position, point, false);
    set_aim_point(gunner, senses, (MovingPoint){solution.toward, point.velocity}, gun_slack_rad);
    gunner->buttons = BUTTON_GUN;
}

static bool aim_at_missile(Gunner *gunner, const Senses *senses) {
    const Shortlist *missiles = &senses->missiles;
    const bool can_dodge =
        senses->may_dodge && senses->scene->vehicle.dodge_reload_ticks < THINK_TICKS;
    for (int32_t i = 0; i < missiles->count && uses(senses, WEAPON_GUN); i++) {
        const SceneBody *missile = missiles->bodies[i];
        const Vec2 to_us = vec2_unit(vec2_sub(senses->position, missile->position));
        if (missiles->distances_px[i] < senses->skill->intercept_px &&
            (missile->health <= FRAIL_MISSILE_HEALTH || !can_dodge) &&
            vec2_dot(to_us, angle_direction(missile->heading_rad)) > 0.7F &&
            senses_clear_shot(senses, missile->position)) {
            // Unless the two streams converge, a missile dead ahead flies between them.
            const float aside_px = gun_of(senses)->closest_gap_px;
            const Vec2 at = vec2_along(missile->position, vec2_right(to_us), aside_px);
            // It bends toward us, so a full lead would pass in front of it.
            aim_gun(gunner, senses, (MovingPoint){at, vec2_scale(missile->velocity, 0.5F)});
            return true;
        }
    }
    return false;
}

// Takes the flat arc if it is clear, or else lobs. With neither, the aim point stays where it is.
static void aim_cannon(Gunner *gunner, const Senses *senses, MovingPoint point) {
    const Arena *arena = senses->arena;
    const Launch launch =
        vehicle_launch(&senses->scene->vehicle, arena, WEAPON_CANNON, 0, senses->side);
    const ShotSpec *spec = &arena->shots[launch.kind];
    const int32_t arcs = spec->law.gravity > 0 ? 2 : 1;
    for (int32_t arc = 0; arc < arcs; arc++) {
        const bool lob = arc == 1;
        const Solution solution = ballistics_solve(spec, senses->position, point, lob);
        if (solution.in_range &&
            ballistics_path_is_clear(&arena->map, senses->position, &solution)) {
            set_aim_point(gunner, senses, (MovingPoint){solution.toward, point.velocity},
                          cannon_slack_rad);
            gunner->buttons = BUTTON_CANNON | (lob ? 0 : BUTTON_GUN);
            return;
        }
    }
}

// A lock silences the gun, so the time for one is when the gun needs a rest or is out of range.
static bool invites_missile(const Senses *senses, Target target) {
    const float distance_px = vec2_distance(senses->position, target.body->position);
    const bool gun_can_wait = senses->scene->vehicle.heat > HEAT_FULL / 2 ||
                              distance_px > gun_range_px || senses->arena->rules.gun_heat_s == 0 ||
                              !uses(senses, WEAPON_GUN);
    return uses(senses, WEAPON_MISSILE) && target.exposed &&
           senses->scene->vehicle.reload_ticks[WEAPON_MISSILE] == 0 &&
           distance_px < longest_lock_px && gun_can_wait;
}

static MovingPoint point_after(MovingPoint point, float seconds) {
    return (MovingPoint){vec2_along(point.position, point.velocity, seconds), point.velocity};
}

static void attack(Gunner *gunner, const Senses *senses, Target target, Rng *rng) {
    const Scene *scene = senses->scene;
    MovingPoint point = {target.body->position,
                         vec2_scale(gunner->target_velocity, senses->skill->lead_share)};
    if (senses->arena->map.side_view && body_drives(target.body->kind)) {
        point.velocity.y *= 0.3F; // what goes up soon comes down
    }
    // The rival is shown in the past. The server rewinds bullets to match, up to a limit.
    const float rewind_s = senses->arena->rules.max_rewind_ms / 1000;
    aim_gun(gunner, senses, point_after(point, max_float(scene->delay_s - rewind_s, 0)));
    if (senses->arena->weapons[scene->vehicle.kind] == WEAPON_BIT(WEAPON_GUN)) {
        return;
    }
    if (!target.exposed && (scene->vehicle.heat > HEAT_FULL / 3 ||
                            vec2_distance(senses->position, point.position) > suppress_px)) {
        gunner->buttons = 0;
    }
    if ((target.body->flags & BODY_SHIELDED) != 0) {
        return;
    }

    const bool remembers = rng_chance(rng, senses->skill->heavy_chance);
    gunner->wants_cannon = uses(senses, WEAPON_CANNON) &&
                           scene->vehicle.reload_ticks[WEAPON_CANNON] <= THINK_TICKS &&
                           (gunner->wants_cannon || remembers);
    if (gunner->wants_cannon || scene->vehicle.windup_ticks[WEAPON_CANNON] > 0) {
        aim_cannon(gunner, senses, point_after(point, scene->delay_s));
    }
    if (remembers && gunner->reaction_thoughts == 0 && invites_missile(senses, target)) {
        gunner->lock_thoughts = max_int(gunner->lock_thoughts, 1);
    }
}

static bool waits_for_another_lock(const Gunner *gunner, const Senses *senses, Rng *rng) {
    const Scene *scene = senses->scene;
    // In the tick in which a lock is taken, the next target is not yet shown.
    const bool has_next = scene->own.lock != NO_INDEX || scene->own.lock_count > gunner->lock_count;
    return has_next &&
           scene->own.lock_count < vehicle_most_locks(&scene->vehicle, &senses->arena->rules) &&
           rng_chance(rng, senses->skill->salvo_chance);
}

// Lets go once it has all the locks that it will wait for, and a clear shot, or has waited too
// long.
static void work_lock(Gunner *gunner, const Senses *senses, Target target, Rng *rng) {
    if (gunner->lock_thoughts == 0) {
        gunner->lock_count = 0;
        return;
    }
    const Scene *scene = senses->scene;
    const bool is_done = scene->own.lock_count > 0 && scene->vehicle.lock_ticks > 0 &&
                         (target.body == NULL || target.exposed) &&
                         !waits_for_another_lock(gunner, senses, rng);
    gunner->lock_count = scene->own.lock_count;
    if (is_done || scene->vehicle.reload_ticks[WEAPON_MISSILE] > 0 ||
        ++gunner->lock_thoughts > LONGEST_LOCK_THOUGHTS) {
        gunner->lock_thoughts = 0;
    }
}

// It leaves room for the heat of a shell that it is about to fire.
static void mind_heat(Gunner *gunner, const Senses *senses) {
    const Vehicle *vehicle = &senses->scene->vehicle;
    const bool shell_is_due = gunner->wants_cannon || vehicle->windup_ticks[WEAPON_CANNON] > 0;
    const float heat =
        (float)vehicle->heat / HEAT_FULL + (shell_is_due ? senses->arena->rules.cannon_heat : 0);
    const float limit = senses->skill->heat_limit;
    gunner->cooling = heat > limit - (gunner->cooling ? resting_share : 0);
    if (gunner->cooling || !uses(senses, WEAPON_GUN)) {
        gunner->buttons &= ~(uint32_t)BUTTON_GUN;
    }
    if (heat > limit + cooling_during_windup) {
        gunner->buttons &= ~(uint32_t)BUTTON_CANNON;
    }
}

static void pace_bursts(Gunner *gunner, const SkillSpec *skill, Rng *rng) {
    gunner->burst_thoughts = tick_down(gunner->burst_thoughts);
    if (gunner->burst_thoughts == 0) {
        gunner->pausing = !gunner->pausing && skill->trigger_share < 1;
        const float share = gunner->pausing ? 1 - skill->trigger_share : skill->trigger_share;
        const float whim = rng_float(rng, 0.5F, 1.5F);
        gunner->burst_thoughts = round_to_int(BURST_CYCLE_THOUGHTS * share * whim);
    }
    if (gunner->pausing) {
        gunner->buttons &= ~(uint32_t)BUTTON_GUN;
    }
}

void gunner_think(Gunner *gunner, const Senses *senses, Target target, Vec2 travel, Rng *rng) {
    const float error_rad = senses->skill->aim_error_rad;
    const float nudge_rad = rng_float(rng, -error_rad, error_rad);
    gunner->drift_rad = 0.85F * gunner->drift_rad + 0.6F * nudge_rad;
    gunner->reaction_thoughts = tick_down(gunner->reaction_thoughts);
    work_lock(gunner, senses, target, rng);
    if (aim_at_missile(gunner, senses)) {
        gunner->lock_thoughts = 0; // it needs the gun
        return;
    }
    if (target.body == NULL) {
        const Vec2 ahead = vec2_along(senses->position, travel, VIEW_HEIGHT_PX);
        gunner->aim_point =
            (MovingPoint){.position = vec2_lerp(gunner->aim_point.position, ahead, 0.3F)};
        gunner->buttons = 0;
        return;
    }
    attack(gunner, senses, target, rng);
    pace_bursts(gunner, senses->skill, rng);
    mind_heat(gunner, senses);
    if (gunner->reaction_thoughts > 0) {
        gunner->buttons = 0;
    }
}

// The hand has weight: it gathers speed, and goes no faster than it can stop from.
static void move_hand(Gunner *gunner, const SkillSpec *skill, float wanted_rad, float sweep_rad) {
    const float gap_rad = angle_wrap(wanted_rad - gunner->aim_rad);
    const float push_rad = 0.2F * skill->aim_ease;
    const float fastest_rad = sqrtf(push_rad * fabsf(gap_rad));
    const float pull_rad =
        clamp_float(gap_rad * skill->aim_ease, -fastest_rad, fastest_rad) + sweep_rad;
    gunner->turn_rad += clamp_float(pull_rad - gunner->turn_rad, -push_rad, push_rad);
    gunner->aim_rad = angle_wrap(gunner->aim_rad + gunner->turn_rad);
}

uint32_t gunner_act(Gunner *gunner, const SkillSpec *skill, const Vehicle *vehicle) {
    gunner->aim_point.position =
        vec2_along(gunner->aim_point.position, gunner->aim_point.velocity, TICK_S);
    const Vec2 gap = vec2_sub(gunner->aim_point.position, vehicle->position);
    const Vec2 passing =
        vec2_sub(vec2_scale(gunner->aim_point.velocity, TICK_S), vehicle->velocity);
    const float sweep_rad =
        vec2_cross(gap, passing) / max_float(vec2_dot(gap, gap), TILE_PX * TILE_PX);
    const float wanted_rad = angle_of(gap) + gunner->drift_rad;
    // It saw its own dodge coming, so the hand keeps up with that.
    const float track_share = vehicle->dodge_ticks > 0 ? 1 : skill->track_share;
    move_hand(gunner, skill, wanted_rad, sweep_rad * track_share);

    const float off_rad = fabsf(angle_wrap(wanted_rad - vehicle->aim_rad));
    // To let go of a lock is to fire, so it holds on wherever the turret points.
    const bool locks =
        gunner->lock_thoughts > 0 && (vehicle->lock_ticks > 0 || off_rad < lock_slack_rad);
    const uint32_t missile = locks ? BUTTON_MISSILE : 0;
    if (off_rad < gunner->tolerance_rad) {
        return gunner->buttons | missile;
    }
    return (off_rad < gun_slack_rad ? gunner->buttons & ~(uint32_t)BUTTON_CANNON : 0) | missile;
}
