#include "sim/world/state.h"

void world_emit(World *world, EventKind kind, const Body *subject, PlayerSlot actor,
                uint32_t detail) {
    if (world->event_count == world->event_capacity) {
        world->totals.refused_spawns++;
        return;
    }
    const Vec2 position = rect_clamp(map_bounds(&world->arena->map), subject->pose.position);
    world->events[world->event_count++] = (Event){.tick = world->tick,
                                                  .x_px = (uint16_t)position.x,
                                                  .y_px = (uint16_t)position.y,
                                                  .subject = subject->id.index,
                                                  .actor = actor,
                                                  .kind = (uint8_t)kind,
                                                  .detail = (uint8_t)detail};
}

void world_end_round(World *world, Outcome outcome) {
    world->status.phase = PHASE_RESULTS;
    world->status.outcome = outcome;
    world->countdown_ticks = ticks_from_s(world->arena->rules.results_s);
}
