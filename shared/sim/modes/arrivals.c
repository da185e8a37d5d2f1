#include "sim/modes/arrivals.h"

#include "sim/modes/boss.h"
#include "sim/modes/ground.h"
#include "sim/modes/squad.h"
#include "sim/world/bodies.h"

enum { ARRIVALS_PER_TICK = 8, TRIES_PER_ARRIVAL = 40 };

// This tick's arrivals are not yet in the grid.
typedef struct {
    const Body *bodies[ARRIVALS_PER_TICK];
    int32_t count;
} Batch;

void arrivals_queue(Arrivals *arrivals, const World *world, Wave wave) {
    int32_t room = arena_enemy_limit(world->arena) - (int32_t)world->layer_counts[LAYER_ENEMIES];
    int64_t wanted = 0;
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        room -= body_is_boss(kind) ? wave.counts[kind] : 0;
        wanted += body_is_boss(kind) ? 0 : wave.counts[kind];
    }
    const int32_t allowed = wanted < room ? (int32_t)wanted : max_int(0, room);
    int32_t left_over = allowed;
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT && wanted > 0; kind++) {
        if (!body_is_boss(kind)) {
            wave.counts[kind] = (int32_t)((int64_t)wave.counts[kind] * allowed / wanted);
            left_over -= wave.counts[kind];
        }
    }
    wave.counts[WAVE_FILLER] += left_over;
    arrivals->due = wave;
}

int32_t arrivals_due(const Arrivals *arrivals) {
    int32_t due = 0;
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        due += arrivals->due.counts[kind];
    }
    return due;
}

// Living players take turns to have an enemy arrive near them; idle ones only if no other lives.
static const Body *next_player(Arrivals *arrivals, const World *world) {
    const Body *idler = NULL;
    for (uint32_t tried = 0; tried < world->player_count; tried++) {
        const PlayerSlot slot = world->active_slots[arrivals->next_turn++ % world->player_count];
        if (player_has_vehicle(world, slot)) {
            if (squad_includes(world, slot)) {
                return &world->bodies[slot];
            }
            idler = &world->bodies[slot];
        }
    }
    return idler;
}

static bool has_room(const World *world, const Batch *batch, BodyKind kind, Vec2 position) {
    const Shape *shapes = world->arena->shapes;
    if (body_is_boss(kind) || body_strafes(kind)) {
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

static void bring(World *world, Batch *batch, BodyKind kind, const Body *player) {
    Vec2 place = player->pose.position;
    if (!find_place(world, batch, kind, player->pose.position, &place)) {
        return;
    }
    const float heading_rad = body_drives(kind) || body_strafes(kind)
                                  ? angle_of(vec2_sub(player->pose.position, place))
                                  : 0;
    Body *enemy =
        bodies_spawn(world, kind, (Side){TEAM_ENEMY, NO_INDEX}, (Pose){place, heading_rad});
    if (enemy == NULL) {
        return;
    }
    batch->bodies[batch->count++] = enemy;
    if (body_is_boss(kind)) {
        boss_arrive(world, enemy, (int32_t)world->status.wave / WAVES_PER_BOSS - 1);
    } else if (body_has_searchlight(kind)) {
        enemy->aim_rad = rng_float(&world->rng, -ANGLE_PI, ANGLE_PI);
    }
}

void arrivals_step(Arrivals *arrivals, World *world) {
    Batch batch = {0};
    int32_t turns = ARRIVALS_PER_TICK;
    for (BodyKind kind = BODY_KIND_COUNT; kind-- > 0;) {
        for (; arrivals->due.counts[kind] > 0 && turns > 0; turns--) {
            const Body *player = next_player(arrivals, world);
            if (player == NULL) {
                return;
            }
            arrivals->due.counts[kind]--;
            bring(world, &batch, kind, player);
        }
    }
}
