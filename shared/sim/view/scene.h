// scene.h: a view worked out for one moment, in plain numbers. Bots and the renderer read this.
#pragma once

#include "sim/motion/vehicle.h"
#include "sim/view/objectives.h"
#include "sim/view/status.h"

enum { SCENE_MAX_BODIES = 272, SCENE_MAX_SHOTS = 4096 };

typedef struct {
    BodyId id;
    BodyKind kind;
    Side side; // a vehicle, wreck or player's missile has its player as owner
    Vec2 position;
    Vec2 velocity;     // px/s
    Vec2 acceleration; // a missile's, for motion_missile
    float heading_rad;
    float aim_rad;   // turret, guns or searchlight
    uint16_t target; // the index that a missile chases or a vehicle is locking, or NO_INDEX
    int32_t health;  // lives, armour or hit points; a boss's is in the match status
    uint32_t variant;
    uint32_t flags; // BodyFlag bits
    float progress; // 0 to 1: of growing in, of a wreck's revival, or of a pickup's life
} SceneBody;

typedef struct {
    uint32_t key; // the same in every scene that shows this shot
    ShotKind kind;
    int32_t number; // within its volley
    Side side;
    Vec2 position;
    Vec2 velocity; // px/s
    Vec2 muzzle;
    float age_s; // since it left the muzzle
} SceneShot;

// Holds a margin beyond the camera too.
typedef struct {
    Rect camera;
    float delay_s;       // how far in the past other vehicles are shown
    PlayerSlot self;     // NO_INDEX for a spectator
    PlayerSlot followed; // whom the camera is on, or NO_INDEX
    bool alive;          // `self` has a vehicle: `vehicle`, which is among the bodies too
    Vehicle vehicle;
    OwnStatus own;
    MatchStatus match;
    Objectives objectives;
    Radar radar;
    uint32_t body_count, shot_count;
    SceneBody bodies[SCENE_MAX_BODIES];
    SceneShot shots[SCENE_MAX_SHOTS];
} Scene;

// NULL if the body at that index is not in the scene.
const SceneBody *scene_find(const Scene *scene, uint16_t index);

// On its carrier, if they are in the scene.
static inline Vec2 scene_flag_position(const Scene *scene, const Flag *flag) {
    const SceneBody *carrier = flag_is_carried(flag) ? scene_find(scene, flag->carrier) : NULL;
    return carrier != NULL ? carrier->position : spot_position(flag->spot);
}

// The kind of the viewer's vehicle; with none, the kind that the mode usually gives.
static inline BodyKind scene_vehicle_kind(const Scene *scene, const Arena *arena) {
    return scene->alive ? scene->vehicle.kind : arena->traits->vehicle;
}
