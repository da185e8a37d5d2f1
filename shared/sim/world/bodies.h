// bodies.h: the pool of bodies, and finding them by place.
#pragma once

#include "sim/world/state.h"

// NULL if the pool is full. It has full health and no target.
Body *bodies_spawn(World *world, BodyKind kind, Side side, Pose pose);
// Puts a new body in a player's own place, over any that is there.
Body *bodies_spawn_player(World *world, BodyKind kind, Side side, Pose pose);
void bodies_remove(World *world, Body *body);
// NULL if it is gone.
Body *bodies_get(const World *world, BodyId id);

// Ages every body by a tick and runs its timers down.
void bodies_begin_tick(World *world);
// Indexes the bodies of these layers by where they now are.
void bodies_index(World *world, LayerMask layers);
// Notes where everything is, for bodies_sweep.
void bodies_record(World *world);
// Frees the places of the dead.
void bodies_end_tick(World *world);

enum { BODY_QUERY_BATCH = 64 };

// A search for the live bodies of some layers that may touch an area. The caller owns it and its
// buffer, so searches may nest. No layer may be indexed while one runs.
typedef struct {
    const World *world;
    Rect area;
    LayerMask layers_left;
    Layer layer; // being searched
    GridSearch search;
    uint32_t next, count;
    uint32_t found[BODY_QUERY_BATCH];
} BodyQuery;

static inline void bodies_query(BodyQuery *query, const World *world, LayerMask layers, Rect area) {
    query->world = world;
    query->area = area;
    query->layers_left = layers & BODY_LAYERS;
    query->next = query->count = 0;
}

// For bodies_next. False when there are no more.
static inline bool bodies_next_batch(BodyQuery *query) {
    uint32_t count = query->count == BODY_QUERY_BATCH
                         ? grid_search_on(&query->search, query->found, BODY_QUERY_BATCH)
                         : 0;
    for (; count == 0 && query->layers_left != 0; query->layers_left &= query->layers_left - 1) {
        query->layer = (Layer)__builtin_ctz(query->layers_left);
        count = grid_search(&query->world->grids[query->layer], query->area, &query->search,
                            query->found, BODY_QUERY_BATCH);
    }
    query->next = 0;
    query->count = count;
    return count > 0;
}

// NULL after the last.
static inline Body *bodies_next(BodyQuery *query) {
    while (query->next < query->count || bodies_next_batch(query)) {
        Body *body = &query->world->bodies[query->found[query->next++]];
        // The body may have died, or its place been reused, since the layer was indexed.
        if (body->live && body_layer(body->kind) == query->layer) {
            return body;
        }
    }
    return NULL;
}

// NULL if no player has a vehicle.
Body *bodies_nearest_player(const World *world, Vec2 point);

// The body's step of `rewind_ticks` ago. False if it did not exist yet.
bool bodies_sweep(const World *world, const Body *body, int32_t rewind_ticks, Sweep *sweep);
// No body has moved further than this over the last ticks.
float bodies_travel_px(const World *world, int32_t ticks);
