#include "sim/modes/zone_tower.h"

#include "sim/world/bodies.h"
#include "sim/world/shots.h"

static const float idle_turn_share = 0.3F; // of its speed when it follows someone

// The nearest rival in range. It stands high, so no wall hides one.
static const Body *find_target(const World *world, const Body *tower, float range_px) {
    const Vec2 at = tower->pose.position;
    const Body *nearest = NULL;
    float nearest_squared = range_px * range_px;
    BodyQuery query;
    bodies_query(&query, world, LAYER_BIT(LAYER_PLAYER), rect_around(at, range_px, range_px));
    for (const Body *body; (body = bodies_next(&query)) != NULL;) {
        const float squared = vec2_distance_squared(at, body->pose.position);
        if (squared < nearest_squared && !sides_are_friendly(tower->side, body->side)) {
            nearest = body;
            nearest_squared = squared;
        }
    }
    return nearest;
}

static void work(World *world, Body *tower) {
    const Rules *rules = &world->arena->rules;
    const EnemyTraits *traits = &body_specs[tower->kind].enemy;
    const Body *target = find_target(world, tower, quantity_value(traits->range_px, rules));
    tower->reload_ticks = tick_down(tower->reload_ticks);
    tower->charge_ticks = tick_down(tower->charge_ticks);
    if (target == NULL) {
        tower->aim_rad = angle_wrap(tower->aim_rad + idle_turn_share * rules->tower_turn);
        return;
    }
    const float wanted_rad = angle_of(vec2_sub(target->pose.position, tower->pose.position));
    tower->aim_rad = motion_turret(tower->aim_rad, wanted_rad, rules->tower_turn);
    const bool is_lit =
        fabsf(angle_wrap(wanted_rad - tower->aim_rad)) <= rules->tower_cone_deg * RAD_PER_DEG / 2;
    tower->alert_ticks = is_lit;
    if (is_lit && tower->reload_ticks == 0 && !enemy_is_growing(world, tower)) {
        tower->reload_ticks = ticks_from_s(quantity_value(traits->reload_s, rules));
        tower->charge_ticks = world->arena->shots[traits->shot].delay_ticks;
        shots_fire(world, launch_make(world->arena, traits->shot, world->tick, tower->id.index,
                                      tower->side.team, (Pose){tower->pose.position, wanted_rad}));
    }
}

static void build(World *world, ZoneTower *tower, const Zone *zone) {
    const Pose pose = {spot_position(zone->centre), zone->holder == TEAM_BLUE ? 0 : ANGLE_PI};
    const Body *body = bodies_spawn(world, BODY_ZONE_TOWER, (Side){zone->holder, NO_INDEX}, pose);
    if (body != NULL) {
        *tower =
            (ZoneTower){true, body->id, ticks_from_s(world->arena->rules.zone_tower_rebuild_s)};
    }
}

void zone_tower_step(World *world, ZoneTower *tower, const Zone *zone) {
    Body *body = tower->is_built ? bodies_get(world, tower->id) : NULL;
    if (body != NULL && body->side.team == zone->holder) {
        work(world, body);
    } else if (body != NULL) {
        world_emit(world, EVENT_DESTROYED, body, NO_INDEX, body->kind);
        shots_call_off(world, body->id.index);
        bodies_remove(world, body);
    } else if (zone->holder == TEAM_NONE) {
        *tower = (ZoneTower){0};
    } else {
        tower->is_built = false;
        tower->rebuild_ticks = tick_down(tower->rebuild_ticks);
        if (tower->rebuild_ticks == 0) {
            build(world, tower, zone);
        }
    }
}
