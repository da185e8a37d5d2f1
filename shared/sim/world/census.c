#include "sim/world/census.h"

#include "base/hash.h"
#include "sim/view/scene_builder.h"
#include "sim/world/body_view.h"

uint32_t census_bodies(const World *world, SceneBody *bodies, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < world->unused_from && count < capacity; index++) {
        const Body *body = &world->bodies[index];
        if (body->live) {
            const BodyView view = body_view_of(world, body);
            SceneBody *shown = &bodies[count++];
            *shown = scene_body_of(world->arena, &view);
            shown->position = body->pose.position;
            shown->heading_rad = body->pose.heading_rad;
            shown->aim_rad = body->aim_rad;
        }
    }
    return count;
}

static uint32_t add_volley(const World *world, const Volley *volley, SceneShot *shots) {
    const Launch *launch = &volley->launch;
    const ShotSpec *spec = &world->arena->shots[launch->kind];
    const uint64_t key = hash_add(
        launch->tick, (uint64_t)launch->source << 48 | (uint64_t)launch->kind << 42 |
                          (uint64_t)launch->heading << 32 | (uint64_t)launch->x << 16 | launch->y);
    uint32_t count = 0;
    for (uint32_t left = launch->alive; left != 0; left &= left - 1) {
        const int32_t number = __builtin_ctz(left);
        const Flight *flight = &world->flights[volley->first_flight + (uint32_t)number];
        if (flight->phase != FLIGHT_WAITING && flight->phase != FLIGHT_OVER) {
            shots[count++] = (SceneShot){
                .key = (uint32_t)key + (uint32_t)number,
                .kind = (ShotKind)launch->kind,
                .number = number,
                .side = launch_side(launch),
                .position = flight->shot.position,
                .velocity = vec2_scale(flight->shot.direction, flight->shot.speed),
                .muzzle = flight->muzzle,
                .age_s = (float)(flight->age_ticks - shot_wait_ticks(spec, number)) * TICK_S};
        }
    }
    return count;
}

uint32_t census_shots(const World *world, uint32_t *volley, SceneShot *shots, uint32_t capacity) {
    uint32_t count = 0;
    for (; *volley < world->volley_count && count + VOLLEY_MAX_SHOTS <= capacity; ++*volley) {
        count += add_volley(world, &world->volleys[*volley], shots + count);
    }
    return count;
}

const PlayerSlot *census_players(const World *world, uint32_t *count) {
    *count = world->player_count;
    return world->active_slots;
}
