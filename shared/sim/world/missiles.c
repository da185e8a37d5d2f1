#include "sim/world/missiles.h"

#include "sim/motion/homing.h"
#include "sim/world/bodies.h"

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

void missiles_move(World *world) {
    for (uint32_t n = 0; n < world->pooled_count; n++) {
        Body *missile = missiles_at(world, n);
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

void missiles_remove_from(World *world, PlayerSlot owner) {
    for (uint32_t n = 0; n < world->pooled_count; n++) {
        Body *missile = missiles_at(world, n);
        if (missile != NULL && missile->side.owner == owner) {
            bodies_remove(world, missile);
        }
    }
}
