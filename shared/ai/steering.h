// steering.h: tries the ways a bot could move, and picks the one that best weighs where it wants to
// go against what would hit it.
#pragma once

#include "ai/senses.h"

typedef struct {
    Vec2 stick;
    bool jump;
} Move;

// `wanted` itself, unless that is dangerous.
Vec2 steer_plane(const Senses *senses, Vec2 wanted);

// Tanks are driven as if by keyboard. They avoid the stick `stale`, unless it is zero.
Move steer_tank(const Senses *senses, Move wanted, Vec2 stale);

DriveState drive_state_of(const Vehicle *vehicle);
