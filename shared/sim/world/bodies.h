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
// Files the bodies of these layers by where they now are.
void bodies_index(World *world, LayerMask layers);
// Notes where everything is, for bodies_sweep.
void bodies_record(World *world);
// Frees the places of the dead.
void bodies_end_tick(World *world);

// Lists in `world->found` the live bodies of these layers that may touch the area.
uint32_t bodies_near(World *world, LayerMask layers, Rect area);
// NULL if no player has a vehicle.
Body *bodies_nearest_player(World *world, Vec2 point);

// The body's step of `rewind_ticks` ago. False if it did not exist yet.
bool bodies_sweep(const World *world, const Body *body, int32_t rewind_ticks, Sweep *sweep);
// No body has moved further than this over the last ticks.
float bodies_travel_px(const World *world, int32_t ticks);
