#include "server/recording/world_frame.h"

#include "sim/world/census.h"

static void fill_shots(const World *world, ReplayFrame *frame) {
    enum { BATCH = 2 * VOLLEY_MAX_SHOTS };
    SceneShot shots[BATCH];
    uint32_t total = 0;
    uint32_t volley = 0;
    for (uint32_t count = 1; count > 0 && total + BATCH <= FRAME_MAX_SHOTS;) {
        count = census_shots(world, &volley, shots, BATCH);
        for (uint32_t i = 0; i < count; i++) {
            frame->shots[total++] = frame_shot_of(&shots[i]);
        }
    }
    frame->counts[TABLE_SHOTS] = total;
}

void world_frame_fill(const World *world, ReplayFrame *frame) {
    frame_set_match(frame, world_status(world), world_objectives(world));
    frame->counts[TABLE_BODIES] = census_bodies(world, frame->bodies, FRAME_MAX_BODIES);
    fill_shots(world, frame);

    const PlayerSlot *slots = census_players(world, &frame->counts[TABLE_PILOTS]);
    for (uint32_t i = 0; i < frame->counts[TABLE_PILOTS]; i++) {
        const Vehicle *vehicle = world_vehicle(world, slots[i]);
        frame->pilots[i].slot = slots[i];
        frame->pilots[i].vehicle = vehicle != NULL ? *vehicle : (Vehicle){0};
        frame->pilots[i].status = *world_player(world, slots[i]);
    }
    uint32_t event_count = 0;
    const Event *events = world_events(world, &event_count);
    frame->counts[TABLE_EVENTS] = 0;
    for (uint32_t i = 0; i < event_count; i++) {
        frame_add_event(frame, &events[i]);
    }
}
