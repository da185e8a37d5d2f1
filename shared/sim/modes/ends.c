#include "sim/modes/ends.h"

#include <float.h>
#include <stdlib.h>

#include "sim/modes/versus.h"

enum {
    ROOM_WORTH_PX = 6 * TILE_PX, // going this much further, for a tile with room round it
    START_SHARE = 3,             // the nearest third of a half is its end
};

// Of the way from the middle of the map to its edge.
static const float base_reach = 0.84F;

static Vec2 middle_of(const Map *map) {
    return rect_centre(map_bounds(map));
}

// The same place for the other team: across the middle from above, and mirrored from the side.
static Vec2 opposite(const Map *map, Vec2 point) {
    const Vec2 size = map_bounds(map).max;
    return (Vec2){size.x - point.x, map->side_view ? point.y : size.y - point.y};
}

Vec2 ends_settle(const Map *map, Vec2 point) {
    point = rect_clamp(rect_grow(map_bounds(map), -1), point);
    if (!map->side_view) {
        return point;
    }
    int32_t y = map_tile_of(point.y);
    while (!map_is_wall(map, map_tile_of(point.x), y + 1)) {
        y++;
    }
    return (Vec2){point.x, ((float)y + 0.5F) * TILE_PX};
}

static Vec2 nearest_of(const Map *map, const Tile *tiles, uint32_t count, Vec2 point) {
    // Ties go by a nudge that turns round with the point, so that neither team gains by them.
    const float way =
        point.x + point.y / 1024 < middle_of(map).x + middle_of(map).y / 1024 ? 1 : -1;
    const Vec2 nudged = vec2_add(point, (Vec2){0.5F * way, map->side_view ? 0.125F : 0.125F * way});
    Vec2 best = point;
    float best_px = FLT_MAX;
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 centre = map_tile_centre(tiles[i]);
        if (vec2_distance_squared(centre, nudged) >= best_px * best_px) {
            continue;
        }
        const bool is_cramped =
            !map->side_view && map_box_hits_wall(map, rect_around(centre, TILE_PX, TILE_PX));
        const float px = vec2_distance(centre, nudged) + (float)(is_cramped ? ROOM_WORTH_PX : 0);
        if (px < best_px) {
            best_px = px;
            best = centre;
        }
    }
    return best;
}

Vec2 ends_nearest_floor(const World *world, Vec2 point) {
    const Map *map = &world->arena->map;
    // From the side, some ledges are out of a jump's reach, and only spawns are known not to be.
    return map->side_view && map->spawn_count > 1
               ? nearest_of(map, map->spawns, map->spawn_count, point)
               : nearest_of(map, world->floor, world->floor_count, point);
}

// Its flag, or else the middle of its spawns. False if the map marks neither.
static bool find_marked_base(const World *world, Team team, Vec2 *base) {
    const Map *map = &world->arena->map;
    for (uint32_t i = 0; i < map->flag_count; i++) {
        if (map->flags[i].team == team) {
            *base = map_tile_centre(map->flags[i].tile);
            return true;
        }
    }
    Vec2 sum = {0, 0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < map->spawn_count; i++) {
        if (map->spawn_teams[i] == team) {
            sum = vec2_add(sum, map_tile_centre(map->spawns[i]));
            count++;
        }
    }
    if (count > 0) {
        *base = ends_nearest_floor(world, vec2_scale(sum, 1 / (float)count));
    }
    return count > 0;
}

// The box round the area in play, which may be a small part of the map.
static Rect floor_bounds(const World *world) {
    const Vec2 first =
        world->floor_count > 0 ? map_tile_centre(world->floor[0]) : middle_of(&world->arena->map);
    Rect bounds = {first, first};
    for (uint32_t i = 0; i < world->floor_count; i++) {
        bounds = rect_including(bounds, map_tile_centre(world->floor[i]));
    }
    return bounds;
}

static void place_bases(const World *world, Vec2 bases[2]) {
    const Map *map = &world->arena->map;
    const Rect bounds = floor_bounds(world);
    const Vec2 centre = rect_centre(bounds);
    const Vec2 half = vec2_sub(bounds.max, centre);
    const Vec2 reach = half.x >= half.y || map->side_view ? (Vec2){half.x, 0} : (Vec2){0, half.y};
    bases[0] = ends_nearest_floor(world, vec2_along(centre, reach, -base_reach));
    bases[1] = ends_nearest_floor(world, vec2_along(centre, reach, base_reach));
}

static void find_bases(const World *world, Vec2 bases[2]) {
    const Map *map = &world->arena->map;
    const bool has_blue = find_marked_base(world, TEAM_BLUE, &bases[0]);
    const bool has_red = find_marked_base(world, TEAM_RED, &bases[1]);
    if (has_blue != has_red) {
        bases[has_blue] = ends_nearest_floor(world, opposite(map, bases[has_red]));
    }
    // Spawns that are marked all round the map have their middles in one place.
    const bool are_placed = map->flag_count == 2;
    if ((!has_blue && !has_red) ||
        (!are_placed && vec2_distance(bases[0], bases[1]) < 6 * TILE_PX)) {
        place_bases(world, bases);
    }
    bases[0] = ends_settle(map, bases[0]);
    bases[1] = ends_settle(map, bases[1]);
}

// Keeps the tiles from `first` on in order of their distance from the base.
static void insert(End *end, uint32_t first, Tile tile) {
    if (end->count == END_MAX_TILES) {
        return;
    }
    const float squared = vec2_distance_squared(map_tile_centre(tile), end->base);
    uint32_t place = end->count++;
    for (; place > first &&
           vec2_distance_squared(map_tile_centre(end->tiles[place - 1]), end->base) > squared;
         place--) {
        end->tiles[place] = end->tiles[place - 1];
    }
    end->tiles[place] = tile;
}

static bool is_in_half(const End *end, Vec2 other_base, Tile tile) {
    const Vec2 centre = map_tile_centre(tile);
    return vec2_distance_squared(centre, end->base) < vec2_distance_squared(centre, other_base);
}

static void list_tiles(const World *world, Team team, End *end, Vec2 other_base) {
    const Map *map = &world->arena->map;
    for (uint32_t i = 0; i < map->spawn_count; i++) {
        if (map->spawn_teams[i] == team) {
            insert(end, 0, map->spawns[i]);
        }
    }
    const uint32_t marked = end->count;
    for (uint32_t i = 0; i < map->spawn_count; i++) {
        if (map->spawn_teams[i] == TEAM_NONE && is_in_half(end, other_base, map->spawns[i])) {
            insert(end, marked, map->spawns[i]);
        }
    }
    const bool has_spawns = end->count > 0;
    const uint32_t stride = world->floor_count / END_MAX_TILES + 1;
    for (uint32_t i = 0; !has_spawns && i < world->floor_count; i += stride) {
        if (is_in_half(end, other_base, world->floor[i])) {
            insert(end, 0, world->floor[i]);
        }
    }
    if (end->count == 0) {
        const Tile base = {(uint16_t)map_tile_of(end->base.x), (uint16_t)map_tile_of(end->base.y)};
        insert(end, 0, base);
    }
    end->start_count = marked > 0 ? marked : (end->count + START_SHARE - 1) / START_SHARE;
}

void ends_find(const World *world, Ends *ends) {
    Vec2 bases[2];
    find_bases(world, bases);
    for (Team team = TEAM_BLUE; team <= TEAM_RED; team++) {
        End *end = &ends->of[team_index(team)];
        end->base = bases[team_index(team)];
        list_tiles(world, team, end, bases[team_index(team_opponent(team))]);
    }
}

Vec2 ends_start_point(World *world, const Ends *ends, Side side) {
    const End *end = &ends->of[team_index(side.team)];
    return versus_safest(world, side, end->tiles, end->start_count);
}

Vec2 ends_spawn_point(World *world, const Ends *ends, Side side) {
    const End *end = &ends->of[team_index(side.team)];
    return world->players[side.owner].status.deaths == 0
               ? ends_start_point(world, ends, side)
               : versus_safest(world, side, end->tiles, end->count);
}
