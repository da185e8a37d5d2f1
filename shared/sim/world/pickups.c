#include "sim/world/pickups.h"

#include "sim/world/bodies.h"
#include "sim/world/collision.h"

void pickups_drop(World *world, Vec2 position) {
    const PickupKind *kinds = world->arena->traits->pickups;
    uint32_t count = 0;
    while (count < MODE_MAX_PICKUPS && kinds[count] != PICKUP_NONE) {
        count++;
    }
    if (count == 0) {
        return;
    }
    Body *pickup =
        bodies_spawn(world, BODY_PICKUP, (Side){TEAM_NONE, NO_INDEX}, (Pose){position, 0});
    if (pickup != NULL) {
        pickup->variant = kinds[rng_below(&world->rng, count)];
    }
}

static void grant(World *world, Body *taker, PickupKind kind) {
    const Rules *rules = &world->arena->rules;
    if (kind == PICKUP_REPAIR) {
        const int32_t mended = quantity_whole(body_specs[taker->kind].vehicle.repair, rules);
        taker->health =
            min_int(taker->health + mended, arena_full_health(world->arena, taker->kind));
    } else {
        Vehicle *vehicle = &world->players[taker->id.index].vehicle;
        vehicle->power = kind;
        vehicle->power_ticks = ticks_from_s(rules->power_s);
    }
    world_emit(world, EVENT_PICKUP, taker, NO_INDEX, kind);
}

void pickups_collect(World *world) {
    const int32_t life_ticks = ticks_from_s(world->arena->rules.pickup_life_s);
    for (uint32_t n = 0; n < world->pooled_count; n++) {
        Body *pickup = &world->bodies[world->pooled[n]];
        if (!pickup->live || pickup->kind != BODY_PICKUP) {
            continue;
        }
        Mover mover = {.meets = world->arena->meets[LAYER_PICKUPS], .side = pickup->side};
        bodies_sweep(world, pickup, 0, &mover.sweep);
        Body *taker = collision_first(world, &mover);
        if (taker != NULL) {
            grant(world, taker, (PickupKind)pickup->variant);
        }
        if (taker != NULL || pickup->age_ticks >= life_ticks) {
            bodies_remove(world, pickup);
        }
    }
}
