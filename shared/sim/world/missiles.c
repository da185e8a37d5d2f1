#include "sim/world/missiles.h"

#include "sim/motion/homing.h"
#include "sim/world/bodies.h"
#include "sim/world/collision.h"
#include "sim/world/damage.h"

void missiles_launch(World *world, BodyKind kind, Side side, Pose pose, BodyId target) {
    Body *missile = bodies_spawn(world, kind, side, pose);
    if (missile != NULL) {
        missile->target = target;
        world_emit(world, EVENT_LAUNCH, missile, side.owner, kind);
    }
}

void missiles_explode(World *world, Body *missile, PlayerSlot shot_down_by) {
    world_emit(world, EVENT_BLAST, missile, shot_down_by, missile->kind);
    bodies_remove(world, missile);
}

static Body *nth_missile(const World *world, uint32_t n) {
    Body *body = &world->bodies[world->pooled[n]];
    return body->live && body_is_homing(body->kind) ? body : NULL;
}

void missiles_move(World *world) {
    for (uint32_t n = 0; n < world->pooled_count; n++) {
        Body *missile = nth_missile(world, n);
        if (missile == NULL || missile->age_ticks == 0) {
            continue;
        }
        Body *target = bodies_get(world, missile->target);
        if (target != NULL) {
            target->alert_ticks = 1;
        } else {
            missile->target = NO_BODY;
        }
        missile->pose = homing_step(&world->arena->rules, missile->kind, missile->pose,
                                    &missile->acceleration, target ? &target->pose.position : NULL);
    }
}

static void collide(World *world, Body *missile) {
    const Arena *arena = world->arena;
    const Rules *rules = &arena->rules;
    WallHit wall = {.share = 1};
    if (arena_layers_meet(arena, LAYER_MISSILES, LAYER_WALLS)) {
        wall = map_raycast(&arena->map, missile->previous, missile->pose.position);
    }
    if (wall.hit) {
        missile->pose.position = vec2_lerp(missile->previous, missile->pose.position, wall.share);
    }
    Mover mover = {.meets = arena->meets[LAYER_MISSILES], .side = missile->side};
    bodies_sweep(world, missile, 0, &mover.sweep);
    Body *victim = collision_first(world, &mover);
    if (victim != NULL) {
        const int32_t damage = missile->side.owner == NO_INDEX ? 1 : rules->homing_damage;
        damage_apply(world, victim, (Hit){missile->side.owner, WEAPON_MISSILE, damage});
    }
    const float life_s =
        missile->kind == BODY_SEEKER ? rules->seeker_life_s : rules->missile_life_s;
    if (victim != NULL || wall.hit || missile->age_ticks >= ticks_from_s(life_s)) {
        missiles_explode(world, missile, NO_INDEX);
    }
}

void missiles_collide(World *world) {
    for (uint32_t n = 0; n < world->pooled_count; n++) {
        Body *missile = nth_missile(world, n);
        if (missile != NULL) {
            collide(world, missile);
        }
    }
}

void missiles_remove_from(World *world, PlayerSlot owner) {
    for (uint32_t n = 0; n < world->pooled_count; n++) {
        Body *missile = nth_missile(world, n);
        if (missile != NULL && missile->side.owner == owner) {
            bodies_remove(world, missile);
        }
    }
}
