#include "ai/mission.h"

#include "ai/senses.h"
#include "base/hash.h"

enum {
    ZONE_THOUGHTS = 40 * THOUGHTS_PER_S,
    WATCH_THOUGHTS = 25 * THOUGHTS_PER_S,
    LINGER_THOUGHTS = 2 * THOUGHTS_PER_S, // spent in a zone that is safe
    GUARD_PX = 220,
    ESCORT_PX = 150,
    WAIT_PX = 110,
    NEARBY_PX = 650,
    CROWD_TANKS = 6, // with this many of its own at a zone, most stand round it and not in it
    PICKET_PX = 380,
    ZONE_REACH_PX = 700, // a zone this far off is a quarter as tempting as one at hand
};

static const float defender_share = 0.2F;
static const float picket_share = 0.65F;
static const float plane_share = 0.3F;

static Mission play_flags(Orders *orders, const Scene *scene) {
    orders->guard_thoughts = tick_down(orders->guard_thoughts);
    const bool defends = orders->guard_thoughts > 0;
    const Team team = (Team)scene->own.team;
    const Flag *own = &scene->objectives.flags[team_index(team)];
    const Flag *theirs = &scene->objectives.flags[team_index(team_opponent(team))];
    const Vec2 home = spot_position(scene->objectives.bases[team_index(team)]);
    const Vec2 own_at = scene_flag_position(scene, own);
    const Vec2 theirs_at = scene_flag_position(scene, theirs);
    const float to_own_px = vec2_distance(scene->vehicle.position, own_at);
    const float to_theirs_px = vec2_distance(scene->vehicle.position, theirs_at);
    if (theirs->carrier == scene->self) {
        if (!flag_is_home(own) && to_own_px < NEARBY_PX / 2.0F) {
            return (Mission){MISSION_RUSH, own_at, 0};
        }
        const bool waits =
            !flag_is_home(own) && vec2_distance(scene->vehicle.position, home) < 2 * WAIT_PX;
        return (Mission){waits ? MISSION_HOLD : MISSION_RUSH, home, WAIT_PX};
    }
    // With both flags away nobody can score, so all but the nearest escorts go after the thief.
    const bool is_standoff = flag_is_carried(theirs) && to_theirs_px > 2 * ESCORT_PX;
    if (!flag_is_home(own) && (defends || is_standoff || to_own_px < to_theirs_px)) {
        return flag_is_dropped(own) || to_own_px > GUARD_PX
                   ? (Mission){MISSION_RUSH, own_at, 0}
                   : (Mission){MISSION_HOLD, own_at, GUARD_PX};
    }
    if (defends && !(flag_is_dropped(theirs) && to_theirs_px < NEARBY_PX)) {
        return (Mission){MISSION_HOLD, home, GUARD_PX};
    }
    if (flag_is_carried(theirs)) {
        // Once the carrier is nearly home, the next flag is about to be there for the taking.
        const Vec2 their_base =
            spot_position(scene->objectives.bases[team_index(team_opponent(team))]);
        const bool is_safe = flag_is_home(own) && vec2_distance(theirs_at, home) < NEARBY_PX;
        return (Mission){MISSION_HOLD, is_safe ? their_base : theirs_at, ESCORT_PX};
    }
    const bool is_close = flag_is_dropped(theirs) || to_theirs_px < NEARBY_PX;
    return (Mission){is_close ? MISSION_RUSH : MISSION_HOLD, theirs_at, 0};
}

static bool is_safe(const Zone *zone, Team team) {
    return zone->holder == team && zone->state == ZONE_QUIET && zone->claim == ZONE_CLAIM_MAX;
}

// The nearest place to a zone at which the team may respawn, and how far off that is.
static float find_way_in(const Objectives *objectives, Team team, const Zone *to, uint8_t *place) {
    const Vec2 goal = spot_position(to->centre);
    float nearest_px = vec2_distance(spot_position(objectives->bases[team_index(team)]), goal);
    *place = DEPLOY_AT_BASE;
    for (uint32_t i = 0; i < objectives->zone_count; i++) {
        const float px = vec2_distance(spot_position(objectives->zones[i].centre), goal);
        if (zone_admits(&objectives->zones[i], team) && px < nearest_px) {
            nearest_px = px;
            *place = (uint8_t)(DEPLOY_AT_ZONE + i);
        }
    }
    return nearest_px;
}

static float worth_of(const Zone *zone, Team team, bool flies) {
    if (is_safe(zone, team)) {
        return 0.02F;
    }
    if (flies) { // it can only help where there is a fight
        return zone->state == ZONE_QUIET ? 0.4F : 1.5F;
    }
    return zone->holder == team && zone->state != ZONE_INVADED ? 0.3F : 1;
}

// By lot, weighted by worth and nearness, so that a team spreads out with no word between them.
static uint32_t draw_zone(const Scene *scene, bool flies, Rng *rng) {
    const Objectives *objectives = &scene->objectives;
    const Team team = (Team)scene->own.team;
    uint32_t drawn = 0;
    float total = 0;
    for (uint32_t i = 0; i < objectives->zone_count; i++) {
        const Zone *zone = &objectives->zones[i];
        uint8_t place = 0;
        const float px = scene->alive
                             ? vec2_distance(scene->vehicle.position, spot_position(zone->centre))
                             : find_way_in(objectives, team, zone, &place);
        const float nearness = ZONE_REACH_PX / (ZONE_REACH_PX + px);
        const float weight = worth_of(zone, team, flies) * nearness * nearness;
        total += weight;
        drawn = rng_chance(rng, weight / total) ? i : drawn;
    }
    return drawn;
}

static int32_t count_own_tanks(const Scene *scene, Vec2 centre) {
    int32_t count = 0;
    for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        count += body->side.team == scene->own.team && body_drives(body->kind) &&
                 vec2_distance_squared(body->position, centre) < 2 * PICKET_PX * PICKET_PX;
    }
    return count;
}

// Each tank has its own place at a zone, or a team would pile up where it faces the enemy.
static Mission find_post(const Arena *arena, const Scene *scene, Vec2 centre) {
    const float radius_px = arena->rules.zone_radius_px;
    Rng own = {hash_add(hash_add(0, scene->self), scene->own.deaths)};
    const Vec2 way = angle_direction(rng_float(&own, -ANGLE_PI, ANGLE_PI));
    const Vec2 picket = vec2_along(centre, way, rng_float(&own, radius_px, PICKET_PX));
    const bool stands_out = rng_chance(&own, picket_share) &&
                            count_own_tanks(scene, centre) >= CROWD_TANKS &&
                            !map_is_wall(&arena->map, map_tile_of(picket.x), map_tile_of(picket.y));
    return stands_out ? (Mission){MISSION_HOLD, picket, WAIT_PX}
                      : (Mission){MISSION_HOLD, vec2_along(centre, way, 0.35F * radius_px),
                                  0.6F * radius_px};
}

static Mission play_zones(Orders *orders, const Arena *arena, const Scene *scene, Rng *rng) {
    const Objectives *objectives = &scene->objectives;
    const Team team = (Team)scene->own.team;
    const bool flies =
        scene->alive ? body_flies(scene->vehicle.kind) : orders->deployment.other_vehicle != 0;
    orders->zone_thoughts = tick_down(orders->zone_thoughts);
    if (orders->zone_thoughts == 0 || orders->zone >= objectives->zone_count) {
        orders->zone = draw_zone(scene, flies, rng);
        orders->zone_thoughts = flies ? ZONE_THOUGHTS / 4 : ZONE_THOUGHTS;
    }
    const Zone *zone = &objectives->zones[orders->zone];
    if (is_safe(zone, team)) {
        orders->zone_thoughts = min_int(orders->zone_thoughts, LINGER_THOUGHTS);
    }
    if (!scene->alive) {
        find_way_in(objectives, team, zone, &orders->deployment.place);
    }
    const Vec2 centre = spot_position(zone->centre);
    return flies ? (Mission){MISSION_HOLD, centre, 0} : find_post(arena, scene, centre);
}

static void take_role(Orders *orders, const Scene *scene, Fleet fleet, Rng *rng) {
    // Only tanks can win back a map that is nearly lost.
    const uint32_t held = objectives_zones_held(&scene->objectives, (Team)scene->own.team);
    const bool wants_plane = rng_chance(rng, held > 0 ? plane_share : plane_share / 2);
    orders->deployment.other_vehicle =
        fleet == FLEET_MIXED ? wants_plane : fleet == FLEET_OTHER_ONLY;
    // A guard who is never attacked lives for ever, so the whole team would end up as guards.
    orders->guard_thoughts = rng_chance(rng, defender_share) ? WATCH_THOUGHTS : 0;
    orders->zone_thoughts = 0;
    orders->has_role = true;
}

Mission mission_choose(Orders *orders, const Arena *arena, const Scene *scene, Fleet fleet,
                       Rng *rng) {
    const Objective objective = arena->traits->objective;
    if (objective == OBJECTIVE_KILLS || scene->own.team == TEAM_NONE) {
        return (Mission){0};
    }
    if (!orders->has_role || (orders->was_alive && !scene->alive)) {
        take_role(orders, scene, fleet, rng);
    }
    orders->was_alive = scene->alive;
    if (objective == OBJECTIVE_FLAGS) {
        return play_flags(orders, scene);
    }
    return scene->objectives.zone_count > 0 ? play_zones(orders, arena, scene, rng) : (Mission){0};
}
