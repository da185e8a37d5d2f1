// Enough of the state that any difference between two builds soon shows.
#include "base/hash.h"
#include "sim/world/state.h"
#include "sim/world/world.h"

static uint64_t add_body(uint64_t hash, const Body *body) {
    const int32_t counters[] = {body->id.index,     body->id.generation, (int32_t)body->kind,
                                body->health,       body->age_ticks,     body->shield_ticks,
                                body->reload_ticks, body->charge_ticks,  body->target.index};
    hash = hash_bytes(hash, counters, sizeof counters);
    hash = hash_bytes(hash, &body->pose, sizeof body->pose);
    hash = hash_bytes(hash, &body->aim_rad, sizeof body->aim_rad);
    return hash_bytes(hash, &body->acceleration, sizeof body->acceleration);
}

uint64_t world_hash(const World *world) {
    uint64_t hash = hash_add(world->tick, world->rng.state);
    hash = hash_bytes(hash, &world->status, sizeof world->status);
    for (uint32_t index = 0; index < world->unused_from; index++) {
        hash = world->bodies[index].live ? add_body(hash, &world->bodies[index]) : hash;
    }
    for (uint32_t n = 0; n < world->player_count; n++) {
        const Player *player = &world->players[world->active_slots[n]];
        hash = hash_bytes(hash, &player->vehicle, offsetof(Vehicle, kind)); // its body has that
        hash = hash_bytes(hash, &player->status, sizeof player->status);
    }
    for (uint32_t i = 0; i < world->volley_count; i++) {
        hash = hash_bytes(hash, &world->volleys[i].launch, sizeof(Launch));
    }
    return hash_bytes(hash, world->flights, world->flight_count * sizeof *world->flights);
}
