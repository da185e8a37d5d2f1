// launch.h: shots are sent once. A launch and the arena tell where its shots are at any tick.
#pragma once

#include "sim/content/tick.h"
#include "sim/motion/arena.h"

enum { LAUNCH_UNITS_PER_PX = 2, LAUNCH_HEADING_BITS = 10 };

// Already quantised. Only `alive` ever changes, but that a pause moves `tick`.
typedef struct {
    Tick tick;
    uint16_t source; // the index of the body that fired; below MAX_PLAYERS, a player
    uint8_t kind;    // a ShotKind
    uint8_t team;
    uint16_t x, y;         // the centre of that body
    uint16_t box_x, box_y; // the centre of the box it reflects in, if it does, in px
    uint32_t heading;
    uint32_t alive; // a bit per shot
} Launch;

Launch launch_make(const Arena *arena, ShotKind kind, Tick tick, uint16_t source, Team team,
                   Pose from);

static inline uint32_t launch_all_alive(const ShotSpec *spec) {
    return UINT32_MAX >> (VOLLEY_MAX_SHOTS - spec->count);
}

static inline Vec2 launch_origin(const Launch *launch) {
    return (Vec2){(float)launch->x / LAUNCH_UNITS_PER_PX, (float)launch->y / LAUNCH_UNITS_PER_PX};
}

// A zone's tower is on a team, but is nobody's.
static inline bool launch_is_players(const Launch *launch) {
    return launch->team != TEAM_ENEMY && launch->kind != SHOT_ZONE_TOWER;
}

static inline Side launch_side(const Launch *launch) {
    return (Side){(Team)launch->team, launch_is_players(launch) ? launch->source : NO_INDEX};
}

// Launches need no ids: what they hold names them, and orders them oldest first.
static inline int32_t launch_compare(const Launch *a, const Launch *b) {
    if (a->tick != b->tick) {
        return tick_diff(a->tick, b->tick);
    }
    const uint64_t first = (uint64_t)a->source << 48 | (uint64_t)a->kind << 42 |
                           (uint64_t)a->heading << 32 | (uint64_t)a->x << 16 | a->y;
    const uint64_t second = (uint64_t)b->source << 48 | (uint64_t)b->kind << 42 |
                            (uint64_t)b->heading << 32 | (uint64_t)b->x << 16 | b->y;
    return (first > second) - (first < second);
}

typedef enum {
    FLIGHT_WAITING, // announced, or a later shot of a spiral
    FLIGHT_FLYING,
    FLIGHT_LAST_STEP, // it has just met a wall or run out; this step can still hit
    FLIGHT_REAIMING,  // it has just bounced, and the server launches it anew
    FLIGHT_OVER
} FlightPhase;

// One shot of a launch, `age_ticks` after it.
typedef struct {
    ShotState shot;
    Vec2 previous;
    Vec2 muzzle;
    float range_px; // PATH_STRAIGHT: how far it gets; PATH_POLAR: its radius
    float heading_rad;
    int32_t age_ticks;
    FlightPhase phase;
} Flight;

Flight flight_start(const Arena *arena, const Launch *launch, int32_t number);
// Brings it forward to `age_ticks`. Straight shots get there in one step.
void flight_advance(Flight *flight, const Arena *arena, const Launch *launch, int32_t number,
                    int32_t age_ticks);
