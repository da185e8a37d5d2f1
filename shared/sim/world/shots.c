#include "sim/world/shots.h"

#include "sim/world/bodies.h"
#include "sim/world/collision.h"
#include "sim/world/damage.h"

// A volley that ends at once is kept until each client's next snapshot, which shows its flash.
enum { SHORTEST_VOLLEY_TICKS = 2 };

void shots_fire(World *world, Launch launch, int32_t rewind_ticks) {
    const uint32_t place = world->volley_count + world->fired_count;
    if (place == world->volley_capacity) {
        world->totals.refused_spawns++;
        return;
    }
    world->volleys[place] = (Volley){.launch = launch, .rewind_ticks = rewind_ticks};
    world->fired_count++;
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

static void relaunch_at_player(World *world, const Launch *launch, const Flight *flight) {
    const Body *target = bodies_nearest_player(world, flight->shot.position);
    const Vec2 toward =
        target ? vec2_sub(target->pose.position, flight->shot.position) : flight->shot.direction;
    const Pose from = {flight->shot.position, angle_of(toward)};
    shots_fire(
        world,
        launch_make(world->arena, SHOT_REAIMED, world->tick, launch->source, TEAM_ENEMY, from), 0);
}

// Returns whether the shot flies on.
static bool resolve_step(World *world, const Volley *volley, const Flight *flight,
                         float rewind_px) {
    const ShotSpec *spec = &world->arena->shots[volley->launch.kind];
    const Mover mover = {
        .sweep = {{.radius_px = spec->radius_px}, 0, flight->previous, flight->shot.position},
        .meets = world->arena->meets[spec->layer],
        .side = launch_side(&volley->launch),
        .rewind_ticks = volley->rewind_ticks,
        .rewind_px = rewind_px};
    Body *victim = collision_first(world, &mover);
    if (victim != NULL) {
        const Weapon weapon = spec->layer == LAYER_BULLETS ? WEAPON_GUN : WEAPON_CANNON;
        damage_apply(world, victim, (Hit){mover.side.owner, weapon, spec->damage});
        return false;
    }
    if (flight->phase == FLIGHT_REAIMING) {
        relaunch_at_player(world, &volley->launch, flight);
    }
    return flight->phase == FLIGHT_FLYING;
}

static void step_volley(World *world, Volley *volley, float rewind_px) {
    Launch *launch = &volley->launch;
    const int32_t age_ticks = tick_diff(world->tick, launch->tick);
    bool is_first = true;
    for (uint32_t left = launch->alive; left != 0; left &= left - 1) {
        const int32_t number = __builtin_ctz(left);
        Flight *flight = &world->flights[volley->first_flight + (uint32_t)number];
        flight_advance(flight, world->arena, launch, number, age_ticks);
        const Vec2 position = flight->shot.position;
        volley->bounds =
            is_first ? (Rect){position, position} : rect_including(volley->bounds, position);
        is_first = false;
        if (flight->phase != FLIGHT_WAITING && !resolve_step(world, volley, flight, rewind_px)) {
            launch->alive &= ~(1U << number);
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

void shots_step(World *world) {
    float rewind_px[VIEW_DELAY_MAX_TICKS + 1];
    for (int32_t ticks = 0; ticks <= VIEW_DELAY_MAX_TICKS; ticks++) {
        rewind_px[ticks] = bodies_travel_px(world, ticks);
    }
    for (uint32_t i = 0; i < world->volley_count; i++) {
        step_volley(world, &world->volleys[i], rewind_px[world->volleys[i].rewind_ticks]);
    }
    Volley *fired = &world->volleys[world->volley_count];
    world->volley_count = drop_ended(world);
    sort_volleys(fired, world->fired_count);
    for (uint32_t i = 0; i < world->fired_count; i++) {
        take_off(world, fired[i]);
    }
    world->fired_count = 0;
}
