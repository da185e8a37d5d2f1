#include "sim/modes/arrivals.h"

#include "sim/modes/boss.h"
#include "sim/modes/ground.h"
#include "sim/world/bodies.h"

enum { ARRIVALS_PER_TICK = 8, TRIES_PER_ARRIVAL = 40 };

// This tick's arrivals are not yet in the grid.
typedef struct {
    const Body *bodies[ARRIVALS_PER_TICK];
    int32_t count;
} Batch;

int32_t arrivals_limit(const Arena *arena) {
    const Vec2 size = map_bounds(&arena->map).max;
    const float screenfuls = size.x * size.y / (VIEW_WIDTH_PX * VIEW_HEIGHT_PX);
    return max_int(1, floor_to_int(screenfuls * (float)arena->rules.wave_crowding));
}

void arrivals_queue(World *world, Wave wave) {
    const int64_t room = max_int(0, arrivals_limit(world->arena) -
                                        (int32_t)world->layer_counts[LAYER_ENEMIES] - wave.boss);
    const int64_t wanted = (int64_t)wave.tanks + wave.towers + wave.launchers;
    const int64_t allowed = wanted < room ? wanted : room;
    int32_t *due = world->campaign.due;
    due[BODY_BOSS] = wave.boss;
    due[BODY_TOWER] = (int32_t)(wave.towers * allowed / wanted);
    due[BODY_LAUNCHER] = (int32_t)(wave.launchers * allowed / wanted);
    due[BODY_TANK] = (int32_t)allowed - due[BODY_TOWER] - due[BODY_LAUNCHER];
}

int32_t arrivals_due(const World *world) {
    int32_t due = 0;
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        due += world->campaign.due[kind];
    }
    return due;
}

// Living players take turns to have an enemy arrive near them.
static const Body *next_host(World *world) {
    for (uint32_t tried = 0; tried < world->player_count; tried++) {
        const PlayerSlot slot =
            world->active_slots[world->campaign.next_host++ % world->player_count];
        if (world_vehicle(world, slot) != NULL) {
            return &world->bodies[slot];
        }
    }
    return NULL;
}

static bool has_room(World *world, const Batch *batch, BodyKind kind, Vec2 position) {
    const Shape *shapes = world->arena->shapes;
    if (kind == BODY_BOSS) {
        return rect_contains(map_bounds(&world->arena->map), position);
    }
    for (int32_t i = 0; i < batch->count; i++) {
        const Body *other = batch->bodies[i];
        if (vec2_distance(position, other->pose.position) <
            shape_reach_px(shapes[kind]) + shape_reach_px(shapes[other->kind])) {
            return false;
        }
    }
    return ground_has_room(world, kind, position);
}

// The first open place that is clear of every player; failing that, the clearest.
static bool find_place(World *world, const Batch *batch, BodyKind kind, Vec2 near, Vec2 *place) {
    const Rules *rules = &world->arena->rules;
    const Rect bounds = map_bounds(&world->arena->map);
    const Rect spread = rect_around(near, rules->wave_spread_x_px, rules->wave_spread_y_px);
    const Rect area = {rect_clamp(bounds, spread.min), rect_clamp(bounds, spread.max)};
    float clearest_px = -1;
    for (int32_t i = 0; i < TRIES_PER_ARRIVAL && clearest_px < rules->wave_clearance_px; i++) {
        const float x = rng_float(&world->rng, area.min.x, area.max.x);
        const Vec2 position = {x, rng_float(&world->rng, area.min.y, area.max.y)};
        if (!has_room(world, batch, kind, position)) {
            continue;
        }
        const Body *nearest = bodies_nearest_player(world, position);
        const float clear_px = vec2_distance(position, nearest ? nearest->pose.position : near);
        if (clear_px > clearest_px) {
            clearest_px = clear_px;
            *place = position;
        }
    }
    return clearest_px >= 0;
}

static void bring(World *world, Batch *batch, BodyKind kind, const Body *host) {
    Vec2 place = host->pose.position;
    if (!find_place(world, batch, kind, host->pose.position, &place)) {
        return;
    }
    const float heading_rad =
        kind == BODY_TANK ? angle_of(vec2_sub(host->pose.position, place)) : 0;
    Body *enemy =
        bodies_spawn(world, kind, (Side){TEAM_ENEMY, NO_INDEX}, (Pose){place, heading_rad});
    if (enemy == NULL) {
        return;
    }
    batch->bodies[batch->count++] = enemy;
    if (kind == BODY_BOSS) {
        boss_arrive(world, enemy, (int32_t)world->status.wave / WAVES_PER_BOSS - 1);
    } else if (kind == BODY_TOWER) {
        enemy->aim_rad = rng_float(&world->rng, -ANGLE_PI, ANGLE_PI);
    }
}

void arrivals_step(World *world) {
    Batch batch = {0};
    int32_t turns = ARRIVALS_PER_TICK;
    for (BodyKind kind = BODY_BOSS; kind >= BODY_TANK; kind--) {
        for (; world->campaign.due[kind] > 0 && turns > 0; turns--) {
            const Body *host = next_host(world);
            if (host == NULL) {
                return;
            }
            world->campaign.due[kind]--;
            bring(world, &batch, kind, host);
        }
    }
}
