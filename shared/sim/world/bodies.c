#include "sim/world/bodies.h"

// Only what is drawn in the past is rewound.
static const LayerMask recorded_layers = LAYER_BIT(LAYER_PLAYER) | LAYER_BIT(LAYER_ENEMIES);

static Body *occupy(World *world, uint16_t index, BodyKind kind, Side side, Pose pose) {
    Body *body = &world->bodies[index];
    *body = (Body){.live = true,
                   .id = {index, (uint16_t)(body->id.generation + 1)},
                   .kind = kind,
                   .side = side,
                   .pose = pose,
                   .previous = pose.position,
                   .aim_rad = pose.heading_rad,
                   .health = arena_full_health(world->arena, kind),
                   .target = NO_BODY};
    world->layer_counts[body_layer(kind)]++;
    return body;
}

Body *bodies_spawn(World *world, BodyKind kind, Side side, Pose pose) {
    if (world->free_count == 0 && world->unused_from == world->body_capacity) {
        world->totals.refused_spawns++;
        return NULL;
    }
    const uint16_t index =
        world->free_count > 0 ? world->free[--world->free_count] : (uint16_t)world->unused_from++;
    world->pooled[world->pooled_count++] = index;
    return occupy(world, index, kind, side, pose);
}

Body *bodies_spawn_player(World *world, BodyKind kind, Side side, Pose pose) {
    bodies_remove(world, &world->bodies[side.owner]);
    return occupy(world, side.owner, kind, side, pose);
}

void bodies_remove(World *world, Body *body) {
    world->layer_counts[body_layer(body->kind)] -= body->live;
    body->live = false;
}

Body *bodies_get(const World *world, BodyId id) {
    Body *body = id.index == NO_INDEX ? NULL : &world->bodies[id.index];
    return body != NULL && body->live && body_id_equal(body->id, id) ? body : NULL;
}

static uint32_t count_in_use(const World *world) {
    return world->player_count + world->pooled_count;
}

static Body *nth_in_use(const World *world, uint32_t n) {
    return &world->bodies[n < world->player_count ? world->active_slots[n]
                                                  : world->pooled[n - world->player_count]];
}

static bool is_on(const Body *body, LayerMask layers) {
    return body->live && (layers & LAYER_BIT(body_layer(body->kind))) != 0;
}

void bodies_begin_tick(World *world) {
    for (uint32_t n = 0; n < count_in_use(world); n++) {
        Body *body = nth_in_use(world, n);
        body->previous = body->pose.position;
        body->age_ticks += body->age_ticks < INT32_MAX;
        body->flash_ticks = tick_down(body->flash_ticks);
        body->shield_ticks = tick_down(body->shield_ticks);
        body->alert_ticks = tick_down(body->alert_ticks);
        body->is_targeted = false;
    }
}

void bodies_index(World *world, LayerMask layers) {
    for (Layer layer = 0; layer < BODY_LAYER_COUNT; layer++) {
        if (layers & LAYER_BIT(layer)) {
            grid_clear(&world->grids[layer]);
        }
    }
    for (uint32_t n = 0; n < count_in_use(world); n++) {
        const Body *body = nth_in_use(world, n);
        if (is_on(body, layers)) {
            const Rect box = rect_grow(rect_spanning(body->previous, body->pose.position),
                                       shape_reach_px(world->arena->shapes[body->kind]));
            grid_add(&world->grids[body_layer(body->kind)], box, body->id.index);
        }
    }
    for (Layer layer = 0; layer < BODY_LAYER_COUNT; layer++) {
        if (layers & LAYER_BIT(layer)) {
            grid_build(&world->grids[layer]);
        }
    }
}

static uint32_t row_ago(const World *world, int32_t ticks) {
    return (world->history_row + HISTORY_TICKS - (uint32_t)ticks) % HISTORY_TICKS;
}

static Vec2 *past_position(const World *world, const Body *body, int32_t ticks_ago) {
    return &world->history[row_ago(world, ticks_ago) * world->body_capacity + body->id.index];
}

void bodies_record(World *world) {
    world->history_row = (world->history_row + 1) % HISTORY_TICKS;
    float longest_squared = 0;
    for (uint32_t n = 0; n < count_in_use(world); n++) {
        const Body *body = nth_in_use(world, n);
        if (is_on(body, recorded_layers)) {
            *past_position(world, body, 0) = body->pose.position;
            longest_squared = max_float(longest_squared,
                                        vec2_distance_squared(body->previous, body->pose.position));
        }
    }
    world->longest_steps_px[world->history_row] = sqrtf(longest_squared);
}

void bodies_end_tick(World *world) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->pooled_count; i++) {
        const uint16_t index = world->pooled[i];
        if (world->bodies[index].live) {
            world->pooled[kept++] = index;
        } else {
            world->free[world->free_count++] = index;
        }
    }
    world->pooled_count = kept;
}

Body *bodies_nearest_player(const World *world, Vec2 point) {
    for (int32_t radius = 256;; radius *= 2) {
        const Rect area = rect_around(point, (float)radius, (float)radius);
        const bool is_last = grid_is_within(&world->grids[LAYER_PLAYER], area);
        BodyQuery query;
        bodies_query(&query, world, LAYER_BIT(LAYER_PLAYER), area);
        Body *nearest = NULL;
        float nearest_squared = is_last ? INFINITY : (float)radius * (float)radius;
        for (Body *body; (body = bodies_next(&query)) != NULL;) {
            const float squared = vec2_distance_squared(body->pose.position, point);
            if (squared < nearest_squared) {
                nearest = body;
                nearest_squared = squared;
            }
        }
        if (nearest != NULL || is_last) {
            return nearest;
        }
    }
}

bool bodies_sweep(const World *world, const Body *body, int32_t rewind_ticks, Sweep *sweep) {
    *sweep = (Sweep){world->arena->shapes[body->kind], body->pose.heading_rad, body->previous,
                     body->pose.position};
    if (rewind_ticks == 0 || !is_on(body, recorded_layers)) {
        return true;
    }
    if (rewind_ticks > body->age_ticks) {
        return false;
    }
    sweep->from = *past_position(world, body, min_int(rewind_ticks + 1, body->age_ticks));
    sweep->to = *past_position(world, body, rewind_ticks);
    return true;
}

float bodies_travel_px(const World *world, int32_t ticks) {
    float travel_px = 0;
    for (int32_t ago = 1; ago <= ticks; ago++) {
        travel_px += world->longest_steps_px[row_ago(world, ago)];
    }
    return travel_px;
}
