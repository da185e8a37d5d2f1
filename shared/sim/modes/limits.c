#include "sim/modes/limits.h"

// Players die faster where they are packed closer. Fitted to bots' matches: a life and the wait
// after it take `shortest_life_s`, and longer by the gap between players.
static const float shortest_life_s = 8.5F;
static const float life_s_per_tile = 0.4F;
static const float usual_gap_tiles = 9.5F; // as on a full `random` map

float limits_for_crowd(const World *world, float per_player) {
    const Map *map = &world->arena->map;
    const float players = (float)max_uint(world->most_players, 1);
    const float tiles =
        map->side_view ? (float)(map->width * map->height) : (float)world->floor_count;
    const float gap_tiles = sqrtf(tiles / players);
    return per_player * players * (shortest_life_s + life_s_per_tile * usual_gap_tiles) /
           (shortest_life_s + life_s_per_tile * gap_tiles);
}

// To a figure that reads as a goal: 7, 45, 180, 2500.
static uint32_t round_off(float score) {
    const uint32_t whole = (uint32_t)round_to_int(score);
    const uint32_t step = whole < 20 ? 1 : whole < 100 ? 5 : whole < 1000 ? 10 : 100;
    return (whole + step / 2) / step * step;
}

static float grown_limit(const World *world) {
    const ModeSpec *mode = world->arena->traits;
    const Rules *rules = &world->arena->rules;
    switch (mode->objective) {
    case OBJECTIVE_FLAGS:
        return rules->captures_per_player * (float)world->most_players;
    case OBJECTIVE_ZONES:
        return limits_for_crowd(world, rules->tickets_per_player);
    case OBJECTIVE_KILLS:
        break;
    }
    return mode_has_teams(mode) ? limits_for_crowd(world, rules->team_score_per_player)
                                : rules->score_per_player * (float)world->most_players;
}

void limits_update(World *world) {
    const uint32_t least = (uint32_t)arena_score_limit(world->arena);
    world->most_players = max_uint(world->most_players, world->player_count);
    world->objectives.score_limit = least > 0 ? max_uint(least, round_off(grown_limit(world))) : 0;
}
