// view.h: what one player can know at one tick. The server extracts it, net/ encodes it, and the
// client rebuilds it bit for bit, so it holds whole numbers and no padding.
#pragma once

#include "sim/motion/vehicle.h"
#include "sim/view/objectives.h"
#include "sim/view/status.h"

enum {
    VIEW_MAX_BODIES = 256,
    VIEW_MAX_LAUNCHES = 256,
    VIEW_MARGIN_PX = 128,
    VIEW_GENERATIONS = 16,
    VIEW_PROGRESS_MAX = 15,
    VIEW_LAUNCH_TICK_MASK = 511,
};

// `vx` and `vy` are in quarter pixels per tick. A missile's velocity follows from its heading, so
// it keeps its acceleration there instead, in steps of 2 px/s each second.
enum { VIEW_VELOCITY_UNITS = 4, VIEW_ACCELERATION_UNIT = 2, VIEW_VELOCITY_MAX = 16383 };

typedef struct {
    Tick sampled; // older than the view, if a full snapshot deferred this body
    int32_t x, y;
    int16_t vx, vy;
    uint16_t heading, aim;
    uint16_t index;
    uint16_t target;
    PlayerSlot owner;
    uint8_t generation, kind, team, variant;
    uint8_t flags, progress;
    uint16_t health;
    uint16_t launch_tick; // its low bits, for an enemy that is about to launch at `target`
} BodyView;

typedef struct {
    Tick tick;
    PlayerSlot self;     // NO_INDEX for a spectator
    PlayerSlot followed; // or NO_INDEX
    uint32_t alive;
    uint32_t focus_x_px, focus_y_px; // what the camera is on when `followed` has no body here
    Vehicle vehicle;                 // exact; zeroed unless alive
    OwnStatus own;
    MatchStatus match;
    Objectives objectives;
    Radar radar;
    uint16_t body_count;
    uint32_t launch_count;
    BodyView bodies[VIEW_MAX_BODIES];   // by index
    Launch launches[VIEW_MAX_LAUNCHES]; // by launch_compare
} View;

static inline Vec2 body_view_position(const BodyView *body) {
    const float units = (float)body_specs[body->kind].precision.units_per_px;
    return (Vec2){(float)body->x / units, (float)body->y / units};
}

static inline bool body_view_will_launch(const BodyView *body) {
    return body->target != NO_INDEX && body_specs[body->kind].enemy.attack == ATTACK_MISSILE;
}

static inline Tick body_view_launch_tick(const BodyView *body) {
    return body->sampled + ((body->launch_tick - body->sampled) & VIEW_LAUNCH_TICK_MASK);
}

static inline Side body_view_side(const BodyView *body) {
    return (Side){(Team)body->team, body->owner};
}

// NULL if the body at that index is not in the view.
const BodyView *view_find(const View *view, uint16_t index);
// What the camera is on.
Vec2 view_focus(const View *view);
uint64_t view_hash(const View *view);
