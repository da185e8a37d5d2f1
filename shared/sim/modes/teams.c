#include "sim/modes/teams.h"

#include "sim/modes/ends.h"
#include "sim/modes/versus.h"

static void start(World *world) {
    versus_start(world);
    ends_find(world, world->mode_state);
}

static Vec2 spawn_point(World *world, Side side) {
    return ends_spawn_point(world, world->mode_state, side);
}

const ModeHooks teams_hooks = {.state_bytes = sizeof(Ends),
                               .start = start,
                               .spawn_point = spawn_point,
                               .begin_tick = versus_scatter_pickups,
                               .end_tick = versus_check_limits};
