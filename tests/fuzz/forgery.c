#include "tests/fuzz/forgery.h"

#include <string.h>

#include "base/memory.h"
#include "protocol/snapshot.h"

enum { EDIT_BYTES = 4 };

// A whole number in a struct. The writer trusts enums, so those stay below a `limit`.
typedef struct {
    size_t offset, size;
    uint32_t limit;
} Field;

#define FIELD(Type, name) offsetof(Type, name), sizeof(((Type *)0)->name)

static const Field view_fields[] = {
    {FIELD(View, tick)},
    {FIELD(View, self)},
    {FIELD(View, followed)},
    {FIELD(View, alive), 2},
    {FIELD(View, focus_x_px)},
    {FIELD(View, own.team)},
    {FIELD(View, own.lock)},
    {FIELD(View, own.lock_count)},
    {FIELD(View, own.locks[0])},
    {FIELD(View, match.phase)},
    {FIELD(View, match.paused)},
    {FIELD(View, match.boss_percent)},
    {FIELD(View, match.boss_number)},
    {FIELD(View, match.box_x_px)},
    {FIELD(View, match.box_y_px)},
    {FIELD(View, radar.count), RADAR_MAX_BLIPS + 1},
    {FIELD(View, radar.blips[0].x)},
    {FIELD(View, vehicle.air_ticks)},
    {FIELD(View, vehicle.lock_ticks)},
    {FIELD(View, vehicle.jam_ticks)},
    {FIELD(View, vehicle.dodge_ticks)},
    {FIELD(View, vehicle.power_ticks)},
    {FIELD(View, vehicle.power), PICKUP_KIND_COUNT},
};
static const Field body_fields[] = {
    {FIELD(BodyView, x)},
    {FIELD(BodyView, y)},
    {FIELD(BodyView, vx)},
    {FIELD(BodyView, vy)},
    {FIELD(BodyView, index)},
    {FIELD(BodyView, target)},
    {FIELD(BodyView, owner)},
    {FIELD(BodyView, kind), BODY_KIND_COUNT},
    {FIELD(BodyView, team), TEAM_COUNT},
    {FIELD(BodyView, flags)},
    {FIELD(BodyView, health)},
    {FIELD(BodyView, launch_tick), VIEW_LAUNCH_TICK_MASK + 1},
};
static const Field launch_fields[] = {
    {FIELD(Launch, source)},
    {FIELD(Launch, kind), SHOT_KIND_COUNT},
    {FIELD(Launch, team), TEAM_COUNT},
    {FIELD(Launch, x)},
    {FIELD(Launch, y)},
    {FIELD(Launch, box_x)},
    {FIELD(Launch, box_y)},
    {FIELD(Launch, heading), 1 << LAUNCH_HEADING_BITS},
};
static const Field snapshot_fields[] = {
    {FIELD(Snapshot, sequence)},
    {FIELD(Snapshot, inputs.newest_tick)},
    {FIELD(Snapshot, inputs.arrival_tick)},
    {FIELD(Snapshot, tick_cost_us)},
    {FIELD(Snapshot, first_event)},
    {FIELD(Snapshot, event_count), SNAPSHOT_MAX_EVENTS + 1},
};

typedef enum {
    EDIT_VIEW,
    EDIT_SNAPSHOT,
    EDIT_BODY,
    EDIT_LAUNCH,
    EDIT_VEHICLE,
    EDIT_AGE,
    EDIT_CHASE,
    EDIT_MULTIPLY,
    EDIT_COUNT
} Edit;

static void set_field(void *owner, const Field *fields, size_t count, uint8_t choice,
                      uint32_t value) {
    const Field *field = &fields[choice % count];
    const uint32_t word = field->limit > 0 ? value % field->limit : value;
    const void *sized[] = {
        [1] = &(uint8_t){(uint8_t)word}, [2] = &(uint16_t){(uint16_t)word}, [4] = &word};
    memcpy((char *)owner + field->offset, sized[field->size], field->size);
}

static void multiply(View *view, const BodyView *body, const Launch *launch, uint32_t copies) {
    for (uint32_t i = 0; i < copies && body != NULL && view->body_count < VIEW_MAX_BODIES; i++) {
        view->bodies[view->body_count] = *body;
        view->bodies[view->body_count].index =
            (uint16_t)(view->bodies[view->body_count - 1].index + 1);
        view->body_count++;
    }
    for (uint32_t i = 0; i < copies && launch != NULL && view->launch_count < VIEW_MAX_LAUNCHES;
         i++) {
        view->launches[view->launch_count++] = *launch;
    }
}

static void apply(const uint8_t edit[EDIT_BYTES], View *view, Snapshot *snapshot) {
    const uint8_t choice = edit[0] / EDIT_COUNT;
    const uint32_t value = (uint32_t)(int8_t)edit[2] << edit[3] % 32;
    BodyView *body = view->body_count > 0 ? &view->bodies[edit[1] % view->body_count] : NULL;
    Launch *launch = view->launch_count > 0 ? &view->launches[edit[1] % view->launch_count] : NULL;
    float *const motion[] = {&view->vehicle.position.x, &view->vehicle.position.y,
                             &view->vehicle.velocity.x, &view->vehicle.velocity.y};
    const Edit kind = (Edit)(edit[0] % EDIT_COUNT);
    if (kind == EDIT_VIEW) {
        set_field(view, view_fields, COUNT_OF(view_fields), choice, value);
    } else if (kind == EDIT_SNAPSHOT) {
        set_field(snapshot, snapshot_fields, COUNT_OF(snapshot_fields), choice, value);
    } else if (kind == EDIT_BODY && body != NULL) {
        set_field(body, body_fields, COUNT_OF(body_fields), choice, value);
    } else if (kind == EDIT_LAUNCH && launch != NULL) {
        set_field(launch, launch_fields, COUNT_OF(launch_fields), choice, value);
    } else if (kind == EDIT_VEHICLE) {
        *motion[choice % COUNT_OF(motion)] = (int16_t)value;
    } else if (kind == EDIT_AGE && launch != NULL) {
        launch->tick -= value;
    } else if (kind == EDIT_CHASE && body != NULL && body->kind > BODY_WRECK) {
        body->kind = choice % 2 == 0 ? BODY_MISSILE : BODY_SEEKER;
        body->target = view->self;
        body->aim = body->variant = 0;
        view->own.lock = value % MAX_PLAYERS;
    } else if (kind == EDIT_MULTIPLY) {
        multiply(view, choice % 2 == 0 ? body : NULL, choice % 2 == 0 ? NULL : launch, edit[2]);
    }
}

size_t forge_snapshot(const Client *client, const ScriptStep *step,
                      uint8_t out[MESSAGE_MAX_BYTES]) {
    if (client_view(client) == NULL) {
        return 0;
    }
    Record record = {.view = *client_view(client)};
    const Tick tick = record.view.tick += step->argument;
    Snapshot snapshot = {client_epoch(client), .inputs = {true, tick, tick}};
    for (size_t i = 0; i < SNAPSHOT_MAX_EVENTS; i++) {
        snapshot.events[i] =
            (Event){tick, .subject = (uint16_t)(i % 2), .kind = (uint8_t)(i % EVENT_KIND_COUNT)};
    }
    for (size_t at = 0; at + EDIT_BYTES <= step->size; at += EDIT_BYTES) {
        apply(step->payload + at, &record.view, &snapshot);
    }
    return snapshot_write(client_arena(client), &snapshot, NULL, &record, out, MESSAGE_MAX_BYTES);
}
