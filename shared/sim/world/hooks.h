// hooks.h: where a mode's own logic joins the world's step. Any hook but `spawn_point` may be NULL.
#pragma once

#include <stddef.h>

#include "base/vec2.h"
#include "sim/content/kinds.h"

typedef struct World World;
typedef struct Body Body;

typedef struct {
    size_t state_bytes; // of `world->mode_state`, which starts zeroed
    void (*start)(World *world);
    // Where this player's next vehicle appears. It may also change their `vehicle_kind`.
    Vec2 (*spawn_point)(World *world, Side side);
    void (*leaving)(World *world, PlayerSlot slot); // just before they go, even in a pause

    // These run only while the round is being played, in this order.
    void (*begin_tick)(World *world);                    // before anything moves
    void (*move)(World *world);                          // after the players, before missiles
    void (*destroyed)(World *world, const Body *victim); // a vehicle or an enemy, as it was
    void (*end_tick)(World *world);                      // after every hit
} ModeHooks;
