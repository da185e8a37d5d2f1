// steering.h: tries the ways a bot could move, and picks the one that best weighs where it wants to
// go against what would hit it.
#pragma once

#include "ai/senses.h"

typedef struct {
    Vec2 stick;
    bool jump;
} Move;

// `wanted` itself, unless that is dangerous. A dodge stays near the stick `held`, so as not to
// dither.
Vec2 steer_plane(const Senses *senses, Vec2 wanted, Vec2 held);

// Tanks are driven as if by keyboard. They keep to the stick `held` if it will do, or, once it is
// `stale`, avoid it.
Move steer_tank(const Senses *senses, Move wanted, Vec2 held, bool stale);

DriveState drive_state_of(const Vehicle *vehicle);
