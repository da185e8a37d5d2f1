#include "sim/modes/conquest.h"

#include <float.h>

#include "sim/modes/limits.h"
#include "sim/modes/versus.h"
#include "sim/modes/zone_layout.h"
#include "sim/modes/zone_tower.h"
#include "sim/world/bodies.h"

enum {
    // Zones are counted only this often, so that most snapshots carry no news.
    COUNT_EVERY_TICKS = 10,
    CAPTURE_POINTS = 2,
    FIGHT_RANGE_PX = 420,
    FASTEST_CAPTURE_TANKS = 3,
    SLOWEST_DRAIN_PLAYERS = 4,
    FRONT_SPREAD_PX = 500, // zones that are this much further from the fighting share its respawns
};

static_assert(DEPLOY_AT_ZONE + MAP_MAX_ZONES - 1 <= DEPLOY_PLACE_MAX, "any zone can be asked for");

typedef struct {
    float claim; // from 0 to 1, of the zone's claimant
    ZoneTower tower;
    Approaches approaches;
} Site;

typedef struct {
    Ends ends;
    Site sites[MAP_MAX_ZONES];
    uint32_t deaths[2];
    double drained[2];
} Conquest;

static uint32_t tickets_left(const World *world, Team team) {
    const Conquest *conquest = world->mode_state;
    const uint32_t lost =
        conquest->deaths[team_index(team)] + (uint32_t)conquest->drained[team_index(team)];
    return world->objectives.score_limit - min_uint(lost, world->objectives.score_limit);
}

static void show_tickets(World *world) {
    world->status.blue_score = tickets_left(world, TEAM_BLUE);
    world->status.red_score = tickets_left(world, TEAM_RED);
}

static void start(World *world) {
    Conquest *conquest = world->mode_state;
    Objectives *objectives = &world->objectives;
    versus_start(world);
    ends_find(world, &conquest->ends);
    objectives->bases[0] = spot_at(conquest->ends.of[0].base);
    objectives->bases[1] = spot_at(conquest->ends.of[1].base);
    zone_layout_place(world, &conquest->ends);
    for (uint32_t i = 0; i < objectives->zone_count; i++) {
        conquest->sites[i].claim = objectives->zones[i].holder != TEAM_NONE ? 1.0F : 0.0F;
        zone_layout_find_approaches(world, spot_position(objectives->zones[i].centre),
                                    &conquest->sites[i].approaches);
    }
    show_tickets(world);
}

// How far it is to the nearest zone that the team must take or save.
static float distance_to_fighting(const Objectives *objectives, Team team, Spot from) {
    float nearest_px = MAP_MAX_SIDE * TILE_PX;
    for (uint32_t i = 0; i < objectives->zone_count; i++) {
        const Zone *zone = &objectives->zones[i];
        if (!zone_admits(zone, team)) {
            nearest_px = min_float(nearest_px,
                                   vec2_distance(spot_position(from), spot_position(zone->centre)));
        }
    }
    return nearest_px;
}

static uint32_t find_front(World *world, Team team) {
    const Objectives *objectives = &world->objectives;
    uint32_t place = DEPLOY_AT_BASE;
    float best_px = FLT_MAX;
    for (uint32_t i = 0; i < objectives->zone_count; i++) {
        if (!zone_admits(&objectives->zones[i], team)) {
            continue;
        }
        const float px = distance_to_fighting(objectives, team, objectives->zones[i].centre) +
                         rng_float(&world->rng, 0, FRONT_SPREAD_PX);
        if (px < best_px) {
            best_px = px;
            place = DEPLOY_AT_ZONE + i;
        }
    }
    return place;
}

static Vec2 spawn_point(World *world, Side side) {
    const Conquest *conquest = world->mode_state;
    const Objectives *objectives = &world->objectives;
    const ModeSpec *mode = world->arena->traits;
    Player *player = &world->players[side.owner];
    player->vehicle_kind = player->deployment.other_vehicle ? mode->other_vehicle : mode->vehicle;
    uint32_t place = player->deployment.place;
    const uint32_t asked = place - DEPLOY_AT_ZONE;
    if (place != DEPLOY_AT_BASE &&
        (asked >= objectives->zone_count || !zone_admits(&objectives->zones[asked], side.team))) {
        place = find_front(world, side.team);
    }
    if (place == DEPLOY_AT_BASE) {
        return ends_start_point(world, &conquest->ends, side);
    }
    const Approaches *approaches = &conquest->sites[place - DEPLOY_AT_ZONE].approaches;
    return versus_safest(world, side, approaches->tiles, approaches->count);
}

static void move(World *world) {
    Conquest *conquest = world->mode_state;
    for (uint32_t i = 0; i < world->objectives.zone_count; i++) {
        zone_tower_step(world, &conquest->sites[i].tower, &world->objectives.zones[i]);
    }
}

static void destroyed(World *world, const Body *victim) {
    Conquest *conquest = world->mode_state;
    if (body_is_vehicle(victim->kind)) {
        conquest->deaths[team_index(victim->side.team)]++;
        world->players[victim->id.index].respawn_ticks +=
            ticks_from_s(world->arena->rules.deploy_s);
    }
}

static bool is_capturing(const World *world, const Body *body, const Zone *zone) {
    return body_drives(body->kind) &&
           vec2_distance(body->pose.position, spot_position(zone->centre)) <=
               world->arena->rules.zone_radius_px;
}

static void query_round(BodyQuery *query, const World *world, const Zone *zone) {
    const float range_px = max_float(FIGHT_RANGE_PX, world->arena->rules.zone_radius_px);
    bodies_query(query, world, LAYER_BIT(LAYER_PLAYER),
                 rect_around(spot_position(zone->centre), range_px, range_px));
}

typedef struct {
    int32_t near[TEAM_COUNT], tanks_inside[TEAM_COUNT];
} Presence;

static Presence count_presence(const World *world, const Zone *zone) {
    Presence presence = {0};
    BodyQuery query;
    query_round(&query, world, zone);
    for (const Body *body; (body = bodies_next(&query)) != NULL;) {
        presence.near[body->side.team]++;
        presence.tanks_inside[body->side.team] += is_capturing(world, body, zone);
    }
    return presence;
}

static void take(World *world, Zone *zone) {
    zone->holder = zone->claimant;
    BodyQuery query;
    query_round(&query, world, zone);
    for (const Body *body; (body = bodies_next(&query)) != NULL;) {
        if (body->side.team == zone->holder && is_capturing(world, body, zone)) {
            world->players[body->id.index].deeds.captures++;
            world->players[body->id.index].status.score += CAPTURE_POINTS;
        }
    }
}

// The team with more tanks inside undoes the other's claim, then makes its own. Left empty, a zone
// slowly goes back to how it was.
static void shift_claim(World *world, Zone *zone, Site *site, const Presence *presence) {
    const int32_t blue = presence->tanks_inside[TEAM_BLUE];
    const int32_t red = presence->tanks_inside[TEAM_RED];
    const float step = COUNT_EVERY_TICKS * TICK_S / world->arena->rules.capture_s;
    if (blue != red) {
        const Team stronger = blue > red ? TEAM_BLUE : TEAM_RED;
        const float pace = (float)(1 + min_int(abs(blue - red), FASTEST_CAPTURE_TANKS)) / 2;
        zone->claimant = site->claim == 0 ? (uint8_t)stronger : zone->claimant;
        site->claim += zone->claimant == stronger ? pace * step : -pace * step;
    } else if (blue == 0) {
        site->claim += zone->holder != TEAM_NONE ? step / 2 : -step / 2;
    }
    site->claim = clamp_float(site->claim, 0, 1);
    if (site->claim == 0) {
        zone->holder = zone->claimant = TEAM_NONE;
    } else if (site->claim == 1 && zone->holder == TEAM_NONE) {
        take(world, zone);
    }
    zone->claim = (uint8_t)(site->claim * ZONE_CLAIM_MAX);
}

static ZoneState state_of(const Zone *zone, const Presence *presence) {
    const int32_t inside = presence->tanks_inside[TEAM_BLUE] + presence->tanks_inside[TEAM_RED];
    if (inside > presence->tanks_inside[zone->holder]) {
        return ZONE_INVADED;
    }
    return presence->near[TEAM_BLUE] > 0 && presence->near[TEAM_RED] > 0 ? ZONE_FOUGHT_OVER
                                                                         : ZONE_QUIET;
}

// A lead of every zone drains twice as fast as the narrowest lead. The pace goes by the players
// and not by the tickets, so that a host's own number of them sets the round's length.
static void drain(World *world) {
    Conquest *conquest = world->mode_state;
    const Rules *rules = &world->arena->rules;
    const Objectives *objectives = &world->objectives;
    const int32_t lead = (int32_t)objectives_zones_held(objectives, TEAM_BLUE) -
                         (int32_t)objectives_zones_held(objectives, TEAM_RED);
    if (lead == 0) {
        return;
    }
    const float width = (float)(abs(lead) - 1) / (float)max_uint(objectives->zone_count - 1, 1);
    const float players = max_float(limits_for_crowd(world, 1), SLOWEST_DRAIN_PLAYERS);
    const float per_s = rules->ticket_drain / 60 * players * (1 + width);
    conquest->drained[team_index(lead > 0 ? TEAM_RED : TEAM_BLUE)] +=
        (double)(per_s * COUNT_EVERY_TICKS * TICK_S);
}

static void count_zones(World *world) {
    Conquest *conquest = world->mode_state;
    for (uint32_t i = 0; i < world->objectives.zone_count; i++) {
        Zone *zone = &world->objectives.zones[i];
        const Presence presence = count_presence(world, zone);
        shift_claim(world, zone, &conquest->sites[i], &presence);
        zone->state = (uint8_t)state_of(zone, &presence);
    }
}

static void end_tick(World *world) {
    const bool time_is_up = versus_run_clock(world);
    limits_update(world);
    if (world->round_ticks % COUNT_EVERY_TICKS == 0) {
        count_zones(world);
        drain(world);
    }
    show_tickets(world);
    if (time_is_up || world->status.blue_score == 0 || world->status.red_score == 0) {
        world_end_round(world, versus_leading_team(&world->status));
    }
}

const ModeHooks conquest_hooks = {.state_bytes = sizeof(Conquest),
                                  .start = start,
                                  .spawn_point = spawn_point,
                                  .begin_tick = versus_scatter_pickups,
                                  .move = move,
                                  .destroyed = destroyed,
                                  .end_tick = end_tick};
