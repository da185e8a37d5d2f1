// kinds.h: the names of things in a match.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { MODE_COOP, MODE_DEATHMATCH, MODE_TEAMS, MODE_COUNT } Mode;
extern const char *const mode_names[]; // ends with NULL

enum { MAX_PLAYERS = 4000, NO_INDEX = UINT16_MAX };

// A player's place in the match, or NO_INDEX. It is also the index of that player's body.
typedef uint16_t PlayerSlot;

// The generation tells a body from an earlier one at the same index.
typedef struct {
    uint16_t index, generation;
} BodyId;

#define NO_BODY ((BodyId){NO_INDEX, 0})

static inline bool body_id_equal(BodyId a, BodyId b) {
    return a.index == b.index && a.generation == b.generation;
}

// Deathmatch players have no team; co-op players are all blue.
typedef enum { TEAM_NONE, TEAM_BLUE, TEAM_RED, TEAM_ENEMY, TEAM_COUNT } Team;

// Whose side a body or shot is on.
typedef struct {
    Team team;
    PlayerSlot owner;
} Side;

static inline bool sides_are_friendly(Side a, Side b) {
    return a.team == TEAM_NONE ? a.owner == b.owner : a.team == b.team;
}

typedef enum {
    BODY_PLANE,       // a player in co-op
    BODY_PLAYER_TANK, // a player in versus
    BODY_WRECK,       // a downed plane
    BODY_TANK,
    BODY_TOWER,    // its aim is the searchlight
    BODY_LAUNCHER, // fires seekers
    BODY_BOSS,     // variant: which boss
    BODY_MISSILE,
    BODY_SEEKER,
    BODY_PICKUP, // variant: a PickupKind
    BODY_KIND_COUNT
} BodyKind;

enum { BOSS_COUNT = 3 };

static inline bool body_is_vehicle(BodyKind kind) {
    return kind == BODY_PLANE || kind == BODY_PLAYER_TANK;
}

static inline bool body_is_homing(BodyKind kind) {
    return kind == BODY_MISSILE || kind == BODY_SEEKER;
}

typedef enum {
    BODY_FLASHING = 1 << 0, // just hit
    BODY_SHIELDED = 1 << 1,
    BODY_GROWING = 1 << 2,  // arriving; `progress` tells how far
    BODY_CHARGING = 1 << 3, // about to launch
    BODY_ALERT = 1 << 4,    // a tower has a plane in its light; a missile is chasing this player
    BODY_FLAGS_ALL = (1 << 5) - 1
} BodyFlag;

typedef enum {
    PICKUP_NONE,
    PICKUP_REPAIR,   // a life in co-op, armour in versus
    PICKUP_SPREAD,   // the gun in co-op, the cannon in versus
    PICKUP_RAPID,    // co-op
    PICKUP_CURVING,  // versus
    PICKUP_SPEEDING, // versus
    PICKUP_KIND_COUNT
} PickupKind;

typedef enum { WEAPON_GUN, WEAPON_CANNON, WEAPON_MISSILE, WEAPON_COUNT } Weapon;

// A volley: one or more shots whose paths follow from their launch.
typedef enum {
    SHOT_GUN,
    SHOT_GUN_SPREAD,
    SHOT_SHELL,
    SHOT_SHELL_SPREAD,
    SHOT_SHELL_CURVING,
    SHOT_SHELL_SPEEDING,
    SHOT_TOWER,
    // The rest are the bosses' patterns.
    SHOT_RING,
    SHOT_FAN,
    SHOT_SPIRAL,
    SHOT_SPEEDING,
    SHOT_SLOWING,
    SHOT_CURVING,
    SHOT_FALLING,
    SHOT_POLAR,
    SHOT_BOUNCING,
    SHOT_BOUNCING_OPEN, // off every edge but the bottom
    SHOT_BOUNCE_AIM,
    SHOT_REAIMED, // what a SHOT_BOUNCE_AIM becomes at the edge
    SHOT_KIND_COUNT
} ShotKind;
