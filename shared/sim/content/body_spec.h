// body_spec.h: each kind of body as a row of traits. Its layer says which group of them applies.
#pragma once

#include "sim/content/layers.h"
#include "sim/content/quantity.h"

// How finely a kind of body is sent. Missiles are run forward, which magnifies any rounding.
typedef struct {
    int32_t units_per_px;
    uint32_t heading_bits, aim_bits; // 0 if it has none
} BodyPrecision;

typedef struct {
    bool flies;     // over walls, by motion_plane; otherwise it drives, by drive_step
    bool has_lives; // its health is shown as lives, not as armour
    Quantity spawn_shield_s;
    Quantity repair; // the health that PICKUP_REPAIR gives
    Quantity dodge_speed;
    Quantity locks;  // how many targets it can lock at once; with none it carries no missiles
    Quantity lock_s; // for each
} VehicleTraits;

typedef struct {
    bool swings;        // wide, by motion_missile; otherwise it turns at once, by motion_seeker
    bool is_sent_early; // it is so fast that a player must hear of it before it is in view
    Quantity speed, life_s;
    Quantity damage; // when a player fired it; an enemy's does 1
    Quantity turn;   // deg/s; unless it is 0, it steers at this rate and does not swing
    Quantity burst_radius_px;
    BodyKind turns_into; // when an enemy fired it and a player has dodged it
} MissileTraits;

typedef enum {
    ATTACK_NONE,
    ATTACK_MISSILE,     // turns its turret, glows, and launches `missile`
    ATTACK_SEARCHLIGHT, // fires `shot` at a player in its light
    ATTACK_TURRET,      // turns its turret at `turn_deg`, and fires `shot` along it
    ATTACK_STRAFE,      // flies at `speed`, turning at `turn_deg`, and fires `shot` ahead
    ATTACK_PATTERNS     // a boss: roams its box and fires its row of boss_specs
} Attack;

typedef struct {
    Attack attack;
    bool drives; // toward the nearest player, at `speed`
    Quantity speed, range_px, reload_s;
    BodyKind missile;
    Quantity muzzle_px; // where that missile starts
    ShotKind shot;
    Quantity turn_deg;   // each second
    Quantity shield_deg; // the width of the arc round its aim that stops bullets
    const char *hint;    // shown with the first wave that has one
} EnemyTraits;

typedef struct {
    Layer layer;
    BodyPrecision precision;
    uint32_t last_variant;
    Quantity health;                         // 1 if not given. A boss's is against one player
    Quantity length_px, width_px, radius_px; // a box, grown by the radius
    Quantity flash_s, hit_shield_s;          // after a hit
    VehicleTraits vehicle;                   // LAYER_PLAYER
    MissileTraits missile;                   // LAYER_MISSILES
    EnemyTraits enemy;                       // LAYER_ENEMIES
} BodySpec;

extern const BodySpec body_specs[BODY_KIND_COUNT];

static inline Layer body_layer(BodyKind kind) {
    return body_specs[kind].layer;
}

static inline bool body_is_vehicle(BodyKind kind) {
    return body_layer(kind) == LAYER_PLAYER;
}

// Such a body's index is its player's slot.
static inline bool body_is_player(BodyKind kind) {
    return body_layer(kind) == LAYER_PLAYER || body_layer(kind) == LAYER_WRECKS;
}

static inline bool body_is_homing(BodyKind kind) {
    return body_layer(kind) == LAYER_MISSILES;
}

static inline bool body_is_enemy(BodyKind kind) {
    return body_layer(kind) == LAYER_ENEMIES;
}

static inline bool body_is_boss(BodyKind kind) {
    return body_specs[kind].enemy.attack == ATTACK_PATTERNS;
}

static inline bool body_has_searchlight(BodyKind kind) {
    return body_specs[kind].enemy.attack == ATTACK_SEARCHLIGHT;
}

static inline bool body_strafes(BodyKind kind) {
    return body_specs[kind].enemy.attack == ATTACK_STRAFE;
}

static inline bool body_flies(BodyKind kind) {
    return body_specs[kind].vehicle.flies;
}

// An enemy's tank or a player's.
static inline bool body_drives(BodyKind kind) {
    return body_specs[kind].enemy.drives || (body_is_vehicle(kind) && !body_flies(kind));
}
