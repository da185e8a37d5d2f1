#include "sim/world/missiles.h"

#include "sim/motion/homing.h"
#include "sim/world/bodies.h"
#include "sim/world/locks.h"

Body *missiles_launch(World *world, BodyKind kind, Side side, Pose pose, BodyId target) {
    Body *missile = bodies_spawn(world, kind, side, pose);
    if (missile != NULL) {
        missile->target = target;
        world_emit(world, EVENT_LAUNCH, missile, side.owner, kind);
    }
    return missile;
}

void missiles_explode(World *world, Body *missile, PlayerSlot shot_down_by) {
    world_emit(world, EVENT_BLAST, missile, shot_down_by, missile->kind);
    bodies_remove(world, missile);
}

// It becomes a new body in the same place, since a body's kind and side are sent only once.
static void change_sides(World *world, Body *missile, const Body *dodger) {
    const Body *prey = locks_find(world, missile->pose, dodger->side, NULL);
    missile->id.generation++;
    missile->kind = body_specs[missile->kind].missile.turns_into;
    missile->side = dodger->side;
    missile->weapon = WEAPON_MISSILE;
    missile->age_ticks = 1;
    missile->acceleration = (Vec2){0, 0};
    missile->target = prey ? prey->id : NO_BODY;
    world_emit(world, EVENT_TURNED, missile, dodger->side.owner, missile->kind);
}

// NULL if it has none, or has just lost it.
static Body *keep_target(World *world, Body *missile) {
    const Rules *rules = &world->arena->rules;
    Body *target = bodies_get(world, missile->target);
    if (target != NULL &&
        !(target->is_dodging &&
          homing_is_shaken_off(rules, missile->pose.position, target->pose.position))) {
        return target;
    }
    missile->target = NO_BODY;
    if (target != NULL && homing_changes_sides(rules, missile->side)) {
        change_sides(world, missile, target);
    }
    return NULL;
}

void missiles_move(World *world) {
    for (uint32_t n = 0; n < world->pooled_count; n++) {
        Body *missile = missiles_at(world, n);
        if (missile == NULL || missile->age_ticks == 0) {
            continue;
        }
        Body *target = keep_target(world, missile);
        if (target != NULL && body_is_vehicle(target->kind)) {
            target->alert_ticks = 1;
        }
        missile->pose = homing_step(&world->arena->rules, missile->kind, missile->pose,
                                    &missile->acceleration, target ? &target->pose.position : NULL);
    }
}

void missiles_remove_from(World *world, PlayerSlot owner) {
    for (uint32_t n = 0; n < world->pooled_count; n++) {
        Body *missile = missiles_at(world, n);
        if (missile != NULL && missile->side.owner == owner) {
            bodies_remove(world, missile);
        }
    }
}
