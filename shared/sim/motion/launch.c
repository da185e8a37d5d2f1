#include "sim/motion/launch.h"

// How quickly converging streams close in, and how far short of a wall a shell turns round.
static const float converge_px_per_px = 0.45F;
static const float wall_clearance_px = 0.25F;

static uint16_t pack_px(float px) {
    return (uint16_t)clamp_int(round_to_int(px * LAUNCH_UNITS_PER_PX), 0, UINT16_MAX);
}

Launch launch_make(const Arena *arena, ShotKind kind, Tick tick, uint16_t source, Team team,
                   Pose from) {
    return (Launch){.tick = tick,
                    .source = source,
                    .kind = (uint8_t)kind,
                    .team = (uint8_t)team,
                    .x = pack_px(from.position.x),
                    .y = pack_px(from.position.y),
                    .heading = angle_pack(from.heading_rad, LAUNCH_HEADING_BITS),
                    .alive = launch_all_alive(&arena->shots[kind])};
}

static float distance_to_edge(float from, float direction, float low, float high) {
    if (fabsf(direction) < 1e-6F) {
        return INFINITY;
    }
    return ((direction > 0 ? high : low) - from) / direction;
}

// How far a bullet gets before it leaves the view that its owner had.
static float range_in_view(const Map *map, Vec2 owner, Vec2 muzzle, Vec2 direction) {
    const Rect view = map_camera(map, owner);
    return max_float(0, min_float(distance_to_edge(muzzle.x, direction.x, view.min.x, view.max.x),
                                  distance_to_edge(muzzle.y, direction.y, view.min.y, view.max.y)));
}

// `distance_px`, or less if a wall that these shots meet is in the way.
static float clear_distance(const Arena *arena, const ShotSpec *spec, Vec2 from, Vec2 direction,
                            float distance_px) {
    if (spec->clears_walls || !arena_layers_meet(arena, spec->layer, LAYER_WALLS)) {
        return distance_px;
    }
    const WallHit wall = map_raycast(&arena->map, from, vec2_along(from, direction, distance_px));
    return wall.hit ? max_float(0, distance_px * wall.share - wall_clearance_px) : distance_px;
}

static inline Vec2 straight_position(const Flight *flight, const ShotSpec *spec, int32_t number,
                                     float travelled_px) {
    const float gap_px =
        max_float(spec->closest_gap_px, spec->barrel_gap_px - travelled_px * converge_px_per_px);
    const Vec2 on_line = vec2_along(flight->muzzle, flight->shot.direction, travelled_px);
    return vec2_along(on_line, vec2_right(flight->shot.direction), number % 2 ? gap_px : -gap_px);
}

Flight flight_start(const Arena *arena, const Launch *launch, int32_t number) {
    const ShotSpec *spec = &arena->shots[launch->kind];
    const float offset_rad = ((float)number - (float)(spec->count - 1) / 2) * spec->spread_rad;
    const float heading_rad = angle_unpack(launch->heading, LAUNCH_HEADING_BITS) + offset_rad;
    const Vec2 direction = angle_direction(heading_rad);
    const Vec2 origin = launch_origin(launch);
    const float muzzle_px = clear_distance(arena, spec, origin, direction, spec->muzzle_px);
    const Vec2 muzzle = vec2_along(origin, direction, muzzle_px);

    Flight flight = {.shot = {muzzle, direction, spec->speed, spec->bounces},
                     .muzzle = muzzle,
                     .range_px = muzzle_px,
                     .heading_rad = heading_rad,
                     .phase = shot_wait_ticks(spec, number) > 0 ? FLIGHT_WAITING : FLIGHT_FLYING};
    if (spec->path == PATH_STRAIGHT) {
        const float in_view_px = range_in_view(&arena->map, origin, muzzle, direction);
        flight.range_px = clear_distance(arena, spec, muzzle, direction, in_view_px);
        flight.shot.position = straight_position(&flight, spec, number, 0);
    }
    flight.previous = flight.shot.position;
    return flight;
}

static void fly_straight(Flight *flight, const ShotSpec *spec, int32_t number, int32_t age_ticks) {
    const float step_px = spec->speed * TICK_S;
    const float before_px = step_px * (float)(age_ticks - 1);
    const float after_px = step_px * (float)age_ticks;
    flight->age_ticks = age_ticks;
    flight->previous =
        straight_position(flight, spec, number, min_float(before_px, flight->range_px));
    flight->shot.position =
        straight_position(flight, spec, number, min_float(after_px, flight->range_px));
    if (before_px > flight->range_px || age_ticks > spec->life_ticks) {
        flight->phase = FLIGHT_OVER;
    } else if (after_px > flight->range_px || age_ticks == spec->life_ticks) {
        flight->phase = FLIGHT_LAST_STEP;
    }
}

// The shot stops at the wall for this tick, so that each step stays a straight line to sweep.
static void meet_walls(Flight *flight, const Map *map) {
    ShotState *shot = &flight->shot;
    const WallHit wall = map_raycast(map, flight->previous, shot->position);
    if (!wall.hit) {
        return;
    }
    const Vec2 contact = vec2_lerp(flight->previous, shot->position, wall.share);
    float *across = wall.across_x ? &shot->direction.x : &shot->direction.y;
    const float back_px = *across > 0 ? -wall_clearance_px : wall_clearance_px;
    const Vec2 rest = vec2_add(contact, wall.across_x ? (Vec2){back_px, 0} : (Vec2){0, back_px});
    // In a corner, rounding can leave that point in the other wall.
    const bool is_open = !map_is_wall(map, map_tile_of(rest.x), map_tile_of(rest.y));
    shot->position = is_open ? rest : flight->previous;
    *across = -*across;
    if (shot->bounces_left-- == 0) {
        flight->phase = FLIGHT_LAST_STEP;
    }
}

// Off the map and off every screen, with nothing to turn it round.
static bool is_gone_for_good(const Flight *flight, const ShotLaw *law, const Map *map) {
    const Vec2 position = flight->shot.position;
    return law->turn_rad == 0 && law->gravity == 0 && flight->shot.bounces_left == 0 &&
           !rect_contains(map_bounds(map), position) &&
           !rect_contains(rect_grow(map_camera(map, position), TILE_PX), position);
}

static void step_by_law(Flight *flight, const Arena *arena, const Launch *launch, int32_t number) {
    const ShotSpec *spec = &arena->shots[launch->kind];
    ShotLaw law = spec->law;
    law.turn_rad = spec->alternates && number % 2 ? -law.turn_rad : law.turn_rad;
    // Only the server knows the target, so it makes a re-aim a new launch.
    law.reaim = false;
    const Rect box = rect_around((Vec2){launch->box_x, launch->box_y}, VIEW_WIDTH_PX / 2.0F,
                                 VIEW_HEIGHT_PX / 2.0F);
    flight->shot = motion_shot(flight->shot, &law, box, (Vec2){0, 0});
    if (spec->law.reaim && flight->shot.bounces_left != spec->bounces) {
        flight->phase = FLIGHT_REAIMING;
    }
    if (arena_layers_meet(arena, spec->layer, LAYER_WALLS)) {
        meet_walls(flight, &arena->map);
    } else if (flight->phase == FLIGHT_FLYING && is_gone_for_good(flight, &law, &arena->map)) {
        flight->phase = FLIGHT_LAST_STEP;
    }
}

static void step_polar(Flight *flight, const ShotSpec *spec, const Launch *launch) {
    const PolarState before = {launch_origin(launch), flight->range_px, flight->heading_rad};
    const PolarState after = motion_polar(before, spec->speed, spec->law.turn_rad);
    flight->range_px = after.radius_px;
    flight->heading_rad = after.heading_rad;
    flight->shot.position = motion_polar_position(after);
    const Vec2 moved = vec2_sub(flight->shot.position, flight->previous);
    flight->shot.direction = vec2_unit(moved);
    flight->shot.speed = vec2_length(moved) * TICKS_PER_S;
}

static void step(Flight *flight, const Arena *arena, const Launch *launch, int32_t number) {
    const ShotSpec *spec = &arena->shots[launch->kind];
    const int32_t flown_ticks = ++flight->age_ticks - shot_wait_ticks(spec, number);
    flight->previous = flight->shot.position;
    if (flight->phase == FLIGHT_WAITING) {
        flight->phase = flown_ticks == 0 ? FLIGHT_FLYING : FLIGHT_WAITING;
    } else if (flight->phase == FLIGHT_LAST_STEP) {
        flight->phase = FLIGHT_OVER;
    } else if (flight->phase == FLIGHT_FLYING) {
        if (spec->path == PATH_POLAR) {
            step_polar(flight, spec, launch);
        } else {
            step_by_law(flight, arena, launch, number);
        }
    }
    if (flown_ticks >= spec->life_ticks && flight->phase != FLIGHT_OVER) {
        flight->phase = FLIGHT_LAST_STEP;
    }
}

static bool flies_evenly(const Flight *flight, const ShotSpec *spec) {
    const ShotLaw *law = &spec->law;
    return spec->layer == LAYER_SHELLS && flight->phase == FLIGHT_FLYING &&
           law->acceleration == 0 && law->turn_rad == 0 && law->gravity == 0;
}

// The same steps as `step` takes, for a plain shell while no wall is near. Bots look only ten
// times a second, and shells come into view with a long flight behind them.
static void coast(Flight *flight, const Map *map, int32_t until_age_ticks) {
    const Vec2 velocity = vec2_scale(flight->shot.direction, flight->shot.speed);
    Vec2 position = flight->shot.position;
    int32_t age_ticks = flight->age_ticks;
    for (; age_ticks < until_age_ticks; age_ticks++) {
        const Vec2 next = vec2_along(position, velocity, TICK_S);
        if (!map_is_short_and_clear(map, position, next)) {
            break;
        }
        position = next;
    }
    flight->shot.position = position;
    flight->age_ticks = age_ticks;
}

void flight_advance(Flight *flight, const Arena *arena, const Launch *launch, int32_t number,
                    int32_t age_ticks) {
    const ShotSpec *spec = &arena->shots[launch->kind];
    if (spec->path == PATH_STRAIGHT && age_ticks > flight->age_ticks) {
        fly_straight(flight, spec, number, age_ticks);
    }
    while (flight->age_ticks < age_ticks && flight->phase != FLIGHT_OVER) {
        if (flies_evenly(flight, spec)) {
            coast(flight, &arena->map, min_int(age_ticks, spec->life_ticks) - 1);
        }
        step(flight, arena, launch, number);
    }
}
