#include "sim/modes/versus.h"

#include "sim/modes/limits.h"
#include "sim/world/bodies.h"
#include "sim/world/pickups.h"

enum { SPAWN_CHOICES = 8, SAFE_DISTANCE_PX = 700, PICKUP_REFILL_TICKS = 10 * TICKS_PER_S };

void versus_start(World *world) {
    world->floor_count = map_find_floor(&world->arena->map, &world->floor);
    limits_update(world);
}

static Vec2 random_floor(World *world) {
    return world->floor_count > 0
               ? map_tile_centre(world->floor[rng_below(&world->rng, world->floor_count)])
               : rect_centre(map_bounds(&world->arena->map));
}

static float distance_to_rivals(const World *world, Side side, Vec2 point) {
    const Rect area = rect_around(point, SAFE_DISTANCE_PX, SAFE_DISTANCE_PX);
    BodyQuery query;
    bodies_query(&query, world, LAYER_BIT(LAYER_PLAYER), area);
    float nearest_px = SAFE_DISTANCE_PX;
    for (const Body *other; (other = bodies_next(&query)) != NULL;) {
        if (!sides_are_friendly(side, other->side)) {
            nearest_px = min_float(nearest_px, vec2_distance(point, other->pose.position));
        }
    }
    return nearest_px;
}

Vec2 versus_safest(World *world, Side side, const Tile *tiles, uint32_t count) {
    // A round starts with everyone at once, and the first few must see each other to keep apart.
    if (world->layer_counts[LAYER_PLAYER] > world->grids[LAYER_PLAYER].count &&
        world->layer_counts[LAYER_PLAYER] < 64) {
        bodies_index(world, LAYER_BIT(LAYER_PLAYER));
    }
    Vec2 best = {0, 0};
    float best_px = -1;
    for (int32_t i = 0; i < SPAWN_CHOICES; i++) {
        const Vec2 point =
            count > 0 ? map_tile_centre(tiles[rng_below(&world->rng, count)]) : random_floor(world);
        const float clear_px = distance_to_rivals(world, side, point);
        if (clear_px > best_px) {
            best = point;
            best_px = clear_px;
        }
    }
    return best;
}

Vec2 versus_spawn_point(World *world, Side side) {
    const Map *map = &world->arena->map;
    return versus_safest(world, side, map->spawns, map->spawn_count);
}

void versus_scatter_pickups(World *world) {
    const Arena *arena = world->arena;
    if (arena->rules.pickup_tiles == 0) {
        return;
    }
    const int32_t by_area =
        max_int(1, arena->map.width * arena->map.height / arena->rules.pickup_tiles);
    const int32_t wanted = min_int(by_area, 2 * (int32_t)world->player_slots + 8);
    const int32_t missing = wanted - (int32_t)world->layer_counts[LAYER_PICKUPS];
    if (missing > 0 && rng_chance(&world->rng, (float)missing / PICKUP_REFILL_TICKS)) {
        pickups_drop(world, random_floor(world));
    }
}

Outcome versus_leading_team(const MatchStatus *status) {
    if (status->blue_score == status->red_score) {
        return OUTCOME_DRAW;
    }
    return status->blue_score > status->red_score ? OUTCOME_BLUE_WINS : OUTCOME_RED_WINS;
}

// Who would win if the round ended now, and with how many points.
typedef struct {
    Outcome outcome;
    PlayerSlot winner;
    uint32_t score;
} Lead;

static Lead find_lead(const World *world) {
    const MatchStatus *status = &world->status;
    Lead lead = {OUTCOME_DRAW, NO_INDEX, 0};
    if (mode_has_teams(world->arena->traits)) {
        lead.score = max_uint(status->blue_score, status->red_score);
        lead.outcome = versus_leading_team(status);
        return lead;
    }
    for (uint32_t n = 0; n < world->player_count; n++) {
        const uint32_t score = world->players[world->active_slots[n]].status.score;
        if (score > lead.score) {
            lead = (Lead){OUTCOME_PLAYER_WINS, world->active_slots[n], score};
        } else if (score == lead.score) {
            lead = (Lead){OUTCOME_DRAW, NO_INDEX, score};
        }
    }
    return lead;
}

bool versus_run_clock(World *world) {
    const Rules *rules = &world->arena->rules;
    const int32_t limit_ticks = ticks_from_s(rules->time_limit_s);
    world->round_ticks += world->round_ticks < INT32_MAX;
    world->countdown_ticks = max_int(0, limit_ticks - world->round_ticks);
    return rules->time_limit_s > 0 && world->countdown_ticks == 0;
}

void versus_check_limits(World *world) {
    const bool time_is_up = versus_run_clock(world);
    limits_update(world);
    const uint32_t limit = world->objectives.score_limit;
    if (!time_is_up && limit == 0) {
        return;
    }
    const Lead lead = find_lead(world);
    if (time_is_up || lead.score >= limit) {
        world->status.winner = lead.winner;
        world_end_round(world, lead.outcome);
    }
}

const ModeHooks versus_hooks = {.start = versus_start,
                                .spawn_point = versus_spawn_point,
                                .begin_tick = versus_scatter_pickups,
                                .end_tick = versus_check_limits};
