// mission.h: what a bot does for its team, in a mode that has flags or zones.
#pragma once

#include "base/rng.h"
#include "sim/view/scene.h"

typedef enum {
    MISSION_NONE, // it just fights
    MISSION_HOLD, // goes there, fighting what is in its way, and then stays within the radius
    MISSION_RUSH  // goes right there, and shoots as it goes
} MissionKind;

typedef struct {
    MissionKind kind;
    Vec2 goal;
    float radius_px;
} Mission;

// Which vehicles a bot asks for, where it has the choice.
typedef enum { FLEET_MIXED, FLEET_USUAL_ONLY, FLEET_OTHER_ONLY } Fleet;

// What lasts from thought to thought, and from life to life. Zeroed is a new round.
typedef struct {
    bool has_role; // for this life, or the next
    bool was_alive;
    int32_t guard_thoughts; // while positive, it guards its own flag
    uint32_t zone;
    int32_t zone_thoughts; // until it thinks again about which zone
    Deployment deployment;
} Orders;

// Call on every thought, with or without a vehicle.
Mission mission_choose(Orders *orders, const Arena *arena, const Scene *scene, Fleet fleet,
                       Rng *rng);
