#include "sim/world/shots.h"

// A volley that ends at once is kept until each client's next snapshot, which shows its flash.
enum { SHORTEST_VOLLEY_TICKS = 2 };

Volley *shots_fire(World *world, Launch launch) {
    const uint32_t place = world->volley_count + world->fired_count;
    if (place == world->volley_capacity) {
        world->totals.refused_spawns++;
        return NULL;
    }
    world->volleys[place] = (Volley){.launch = launch};
    world->fired_count++;
    return &world->volleys[place];
}

void shots_end_from(World *world, uint16_t source) {
    for (uint32_t i = 0; i < world->volley_count + world->fired_count; i++) {
        Launch *launch = &world->volleys[i].launch;
        launch->alive = launch->source == source ? 0 : launch->alive;
    }
}

void shots_call_off(World *world, uint16_t source) {
    for (uint32_t i = 0; i < world->volley_count + world->fired_count; i++) {
        Launch *launch = &world->volleys[i].launch;
        if (launch->source == source &&
            tick_diff(world->tick, launch->tick) < world->arena->shots[launch->kind].delay_ticks) {
            launch->alive = 0;
        }
    }
}

// Closes the gaps that ended volleys leave, in both pools. Returns how many volleys remain.
static uint32_t drop_ended(World *world) {
    uint32_t kept = 0;
    world->flight_count = 0;
    for (uint32_t i = 0; i < world->volley_count; i++) {
        Volley volley = world->volleys[i];
        if (volley.launch.alive == 0 &&
            tick_diff(world->tick, volley.launch.tick) >= SHORTEST_VOLLEY_TICKS) {
            continue;
        }
        const uint32_t count = (uint32_t)world->arena->shots[volley.launch.kind].count;
        for (uint32_t number = 0; number < count; number++) {
            world->flights[world->flight_count + number] =
                world->flights[volley.first_flight + number];
        }
        volley.first_flight = world->flight_count;
        world->flight_count += count;
        world->volleys[kept++] = volley;
    }
    return kept;
}

// Players fire in slot order, so there is next to nothing to move.
static void sort_volleys(Volley *volleys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const Volley volley = volleys[i];
        uint32_t place = i;
        for (; place > 0 && launch_compare(&volleys[place - 1].launch, &volley.launch) > 0;
             place--) {
            volleys[place] = volleys[place - 1];
        }
        volleys[place] = volley;
    }
}

static void take_off(World *world, Volley volley) {
    const int32_t count = world->arena->shots[volley.launch.kind].count;
    if (world->flight_count + (uint32_t)count > world->flight_capacity) {
        world->totals.refused_spawns++;
        return;
    }
    const Vec2 origin = launch_origin(&volley.launch);
    volley.bounds = (Rect){origin, origin};
    volley.first_flight = world->flight_count;
    for (int32_t number = 0; number < count; number++) {
        world->flights[world->flight_count++] = flight_start(world->arena, &volley.launch, number);
    }
    world->volleys[world->volley_count++] = volley;
}

void shots_take_off(World *world) {
    Volley *fired = &world->volleys[world->volley_count];
    world->volley_count = drop_ended(world);
    sort_volleys(fired, world->fired_count);
    for (uint32_t i = 0; i < world->fired_count; i++) {
        take_off(world, fired[i]);
    }
    world->fired_count = 0;
}
