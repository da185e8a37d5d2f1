// collision.h: what a moving thing meets first. It knows layers and sides, never kinds of body.
#pragma once

#include "sim/world/state.h"

typedef struct {
    Sweep sweep;
    LayerMask meets;
    Side side;            // it passes through its friends
    bool can_be_dodged;   // and through a vehicle that is dodging
    bool only_entering;   // and through what it already touches
    int32_t rewind_ticks; // it meets vehicles where they were this long ago
    float rewind_px;      // and none has moved further than this since
} Mover;

// NULL if it meets nothing this tick.
Body *collision_first(const World *world, const Mover *mover);
