#include "ai/driver.h"

enum {
    // A tank that holds one course is easy to hit.
    LONGEST_HOLD_THOUGHTS = 3,
    RESTLESS_THOUGHTS = 3 * THOUGHTS_PER_S,
    DETOUR_THOUGHTS = 2 * THOUGHTS_PER_S,
    GOAL_THOUGHTS = 5 * THOUGHTS_PER_S,
    ERRAND_THOUGHTS = 7 * THOUGHTS_PER_S,
};

static const float restless_px = 100;
static const float duel_px = 430;
// On a mission, it stops only for a rival this near, and for none over the last stretch.
static const float skirmish_px = 300;
static const float last_push_px = 160;
static const float elbow_room_px = 56;

void driver_start(Driver *driver, const Vehicle *vehicle) {
    *driver = (Driver){.anchor = vehicle->position, .strafe = 1};
}

static void set_goal(Driver *driver, Vec2 goal) {
    driver->goal = goal;
    driver->goal_thoughts = GOAL_THOUGHTS;
}

// Somewhere about a screen away. Each bot picks its own, so they spread over a big map.
static void roam(Driver *driver, const Senses *senses, Rng *rng) {
    const Rect bounds = rect_grow(map_bounds(&senses->arena->map), -1.5F * TILE_PX);
    const Rect around = rect_around(senses->position, VIEW_WIDTH_PX, VIEW_HEIGHT_PX);
    const Vec2 min = rect_clamp(bounds, around.min);
    const Vec2 max = rect_clamp(bounds, around.max);
    const float x = rng_float(rng, min.x, max.x);
    const float y = rng_float(rng, min.y, max.y);
    set_goal(driver, (Vec2){x, y});
    climber_forget_way(&driver->climber);
}

// Whatever keeps it in one place, be it a stand-off or a goal out of reach, it leaves.
static void watch_progress(Driver *driver, const Senses *senses, Rng *rng) {
    driver->goal_thoughts = tick_down(driver->goal_thoughts);
    driver->detour_thoughts = tick_down(driver->detour_thoughts);
    driver->sated_thoughts = tick_down(driver->sated_thoughts);
    if (vec2_distance(senses->position, driver->anchor) > restless_px) {
        driver->anchor = senses->position;
        driver->anchored_thoughts = 0;
    } else if (++driver->anchored_thoughts >= RESTLESS_THOUGHTS && driver->detour_thoughts == 0) {
        roam(driver, senses, rng);
        driver->detour_thoughts = DETOUR_THOUGHTS;
    }
}

// False once the tank can get no nearer.
static bool travel(Driver *driver, const Senses *senses, Vec2 goal, Move *move) {
    const Map *map = &senses->arena->map;
    *move = (Move){0};
    if (map->side_view) {
        return climber_think(&driver->climber, senses, goal, &move->stick);
    }
    Vec2 waypoint;
    if (!route_follow(&driver->route, map, senses->position, goal, &waypoint)) {
        return false;
    }
    move->stick = vec2_unit(vec2_sub(waypoint, senses->position));
    return true;
}

// Routes go from tile to tile, so the last stretch is driven by eye.
static bool drive_onto(Driver *driver, const Senses *senses, Vec2 goal, Move *move) {
    const Vec2 gap = vec2_sub(goal, senses->position);
    *move = (Move){.stick = vec2_unit(gap)};
    return vec2_length(gap) < 1.5F * TILE_PX || travel(driver, senses, goal, move);
}

static bool fetch_pickup(Driver *driver, const Senses *senses, Move *move) {
    const SceneBody *pickup = driver->sated_thoughts == 0 ? senses_wanted_pickup(senses) : NULL;
    if (pickup == NULL) {
        driver->errand_thoughts = tick_down(driver->errand_thoughts);
        return false;
    }
    if (++driver->errand_thoughts < ERRAND_THOUGHTS &&
        drive_onto(driver, senses, pickup->position, move)) {
        return true;
    }
    driver->errand_thoughts = 0;
    driver->sated_thoughts = ERRAND_THOUGHTS;
    return false;
}

static bool is_blocked(const Senses *senses, Vec2 way) {
    const Vec2 ahead = vec2_along(senses->position, way, TILE_PX);
    return map_is_wall(&senses->arena->map, map_tile_of(ahead.x), map_tile_of(ahead.y));
}

// Strafes across the rival's line of fire, at the range it likes.
static Move duel(Driver *driver, const Senses *senses, Vec2 rival, Rng *rng) {
    const bool side_view = senses->arena->map.side_view;
    const Vec2 gap = vec2_sub(rival, senses->position);
    const Vec2 inward = vec2_unit(gap);
    const Vec2 across = side_view ? (Vec2){1, 0} : vec2_right(inward);
    driver->strafe_thoughts = tick_down(driver->strafe_thoughts);
    if (driver->strafe_thoughts == 0 || is_blocked(senses, vec2_scale(across, driver->strafe))) {
        driver->strafe = -driver->strafe;
        driver->strafe_thoughts = rng_int(rng, 4, 12);
        driver->range_px = rng_float(rng, 170, 320);
    }
    const float closing = clamp_float((vec2_length(gap) - driver->range_px) / 100, -1.5F, 1.5F);
    Vec2 course = vec2_along(vec2_scale(across, driver->strafe), inward, closing);
    course.y = side_view ? 0 : course.y;
    const bool jump = side_view && rng_chance(rng, 0.15F);
    climber_forget_way(&driver->climber);
    return (Move){vec2_unit(course), jump};
}

static void pick_goal(Driver *driver, const Senses *senses, Rng *rng) {
    Vec2 blip;
    if (senses_nearest_blip(senses, BLIP_FOE, &blip)) {
        set_goal(driver, blip);
    } else {
        roam(driver, senses, rng);
    }
}

// Keeps moving, and turns back before the edge of its post.
static Move hold_post(Driver *driver, const Senses *senses, Target target, Rng *rng) {
    const Mission *mission = &senses->mission;
    const Vec2 inward =
        vec2_scale(vec2_sub(mission->goal, senses->position), 1 / mission->radius_px);
    Move move =
        duel(driver, senses, target.body != NULL ? target.body->position : mission->goal, rng);
    move.stick = vec2_unit(vec2_along(move.stick, inward, 2.5F * vec2_length(inward)));
    driver->anchored_thoughts = 0;
    return move;
}

static Move pursue_mission(Driver *driver, const Senses *senses, Target target, Rng *rng) {
    const Mission *mission = &senses->mission;
    const float left_px = vec2_distance(senses->position, mission->goal) - mission->radius_px;
    Move move;
    if (mission->kind == MISSION_HOLD && left_px < 0) {
        return hold_post(driver, senses, target, rng);
    }
    if (mission->kind == MISSION_HOLD && left_px > last_push_px) {
        if (fetch_pickup(driver, senses, &move)) {
            return move;
        }
        if (target.exposed &&
            vec2_distance(senses->position, target.body->position) < skirmish_px) {
            return duel(driver, senses, target.body->position, rng);
        }
    }
    if (!drive_onto(driver, senses, mission->goal, &move)) {
        roam(driver, senses, rng);
        driver->detour_thoughts = DETOUR_THOUGHTS;
        move.stick = driver->move.stick;
    }
    return move;
}

// Tanks pass through each other, so a team with one goal would drive as one heap.
static Move carry_out_mission(Driver *driver, const Senses *senses, Target target, Rng *rng) {
    Move move = pursue_mission(driver, senses, target, rng);
    const Shortlist *friends = &senses->friends;
    if (senses->mission.kind == MISSION_HOLD && !senses->arena->map.side_view &&
        friends->count > 0 && friends->distances_px[0] < elbow_room_px) {
        const Vec2 away = vec2_unit(vec2_sub(senses->position, friends->bodies[0]->position));
        move.stick = vec2_unit(vec2_along(move.stick, away, 0.9F));
    }
    return move;
}

static Move plan_move(Driver *driver, const Senses *senses, Target target, Rng *rng) {
    if (senses->mission.kind != MISSION_NONE && driver->detour_thoughts == 0) {
        return carry_out_mission(driver, senses, target, rng);
    }
    Move move;
    if (driver->detour_thoughts == 0) {
        if (fetch_pickup(driver, senses, &move)) {
            return move;
        }
        if (target.body != NULL) {
            set_goal(driver, target.body->position);
            if (target.exposed && vec2_distance(senses->position, driver->goal) < duel_px) {
                return duel(driver, senses, driver->goal, rng);
            }
        } else if (driver->goal_thoughts == 0) {
            pick_goal(driver, senses, rng);
        }
    }
    if (!travel(driver, senses, driver->goal, &move)) {
        // Nothing is here, or there is no way: look elsewhere for a while.
        roam(driver, senses, rng);
        driver->goal_thoughts = DETOUR_THOUGHTS;
        driver->detour_thoughts = target.body != NULL ? DETOUR_THOUGHTS : 0;
        move.stick = driver->move.stick;
    }
    return move;
}

void driver_think(Driver *driver, Gunner *gunner, const Senses *senses, Rng *rng) {
    const Target target = gunner_pick_target(gunner, senses);
    watch_progress(driver, senses, rng);
    const Move wanted = plan_move(driver, senses, target, rng);
    gunner_think(gunner, senses, target, wanted.stick, rng);
    if (driver->climber.leap.active) {
        return;
    }
    const Vec2 held = driver->move.stick;
    const bool stale = driver->held_thoughts >= LONGEST_HOLD_THOUGHTS;
    driver->move = steer_tank(senses, wanted, held, stale);
    const bool same = vec2_is_zero(vec2_sub(held, driver->move.stick));
    driver->held_thoughts = same ? min_int(driver->held_thoughts + 1, LONGEST_HOLD_THOUGHTS) : 1;
}

Move driver_move(Driver *driver, const Arena *arena, const Vehicle *vehicle) {
    if (driver->climber.leap.active) {
        driver->move = leap_step(&driver->climber.leap, arena, drive_state_of(vehicle));
    }
    return driver->move;
}
