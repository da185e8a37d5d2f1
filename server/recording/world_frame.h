// world_frame.h: the whole of a world, as a replay's frame.
#pragma once

#include "replay/frame.h"
#include "sim/world/world.h"

// Call after a step. Seats and chat are left to the caller.
void world_frame_fill(const World *world, ReplayFrame *frame);
