// kinds.h: the names of things in a match.
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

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

// Which of these a player gets follows from the mode's Sides.
typedef enum { TEAM_NONE, TEAM_BLUE, TEAM_RED, TEAM_ENEMY, TEAM_COUNT } Team;

// These two are for TEAM_BLUE and TEAM_RED.
static inline Team team_opponent(Team team) {
    return team == TEAM_BLUE ? TEAM_RED : TEAM_BLUE;
}

static inline uint32_t team_index(Team team) {
    return team == TEAM_RED;
}

// Whose side a body or shot is on.
typedef struct {
    Team team;
    PlayerSlot owner;
} Side;

static inline bool sides_are_friendly(Side a, Side b) {
    return a.team == TEAM_NONE ? a.owner == b.owner : a.team == b.team;
}

// Each has a row in body_spec.c.
typedef enum {
    BODY_PLANE, // variant: whether it has a drone
    BODY_PLAYER_TANK,
    BODY_WRECK, // a downed plane
    BODY_TANK,
    BODY_TOWER,    // its aim is the searchlight
    BODY_LAUNCHER, // fires seekers
    BODY_BOSS,     // variant: which boss
    BODY_MISSILE,
    BODY_SEEKER,
    BODY_PLAYER_MISSILE,
    BODY_PICKUP,  // variant: a PickupKind
    BODY_BULWARK, // its aim is its shield
    BODY_HORNET,
    BODY_FIGHTER,    // a plane with armour in place of lives, for fighting players
    BODY_ZONE_TOWER, // on the side of its zone's holder
    BODY_KIND_COUNT
} BodyKind;

typedef uint32_t BodyKindSet;
#define BODY_BIT(kind) (1U << (kind))

enum { BOSS_COUNT = 3 };

typedef enum {
    BODY_FLASHING = 1 << 0, // just hit
    BODY_SHIELDED = 1 << 1,
    BODY_GROWING = 1 << 2,  // arriving; `progress` tells how far
    BODY_CHARGING = 1 << 3, // about to launch, or to fire its cannon
    BODY_ALERT = 1 << 4,    // a tower has a plane in its light; a missile is chasing this player
    BODY_DODGING = 1 << 5,
    BODY_TARGETED = 1 << 6, // a player is locking on to it
    BODY_FLAGS_ALL = (1 << 7) - 1
} BodyFlag;

typedef enum {
    PICKUP_NONE,
    PICKUP_REPAIR,
    // The rest are powers, which change weapons as weapon_spec.c says.
    PICKUP_SPREAD,
    PICKUP_RAPID,
    PICKUP_CURVING,
    PICKUP_SPEEDING,
    PICKUP_KIND_COUNT
} PickupKind;

// Each has a row in weapon_spec.c.
typedef enum { WEAPON_GUN, WEAPON_CANNON, WEAPON_MISSILE, WEAPON_COUNT } Weapon;

enum { LOCKS_MAX = 8 }; // the most missiles in a salvo

typedef uint32_t WeaponSet;
#define WEAPON_BIT(weapon) (1U << (weapon))
#define ALL_WEAPONS (WEAPON_BIT(WEAPON_COUNT) - 1)

// A volley: one or more shots whose paths follow from their launch. Each has a row in shot_spec.c
// or patterns.c.
typedef enum {
    SHOT_GUN,
    SHOT_GUN_SPREAD,
    SHOT_SHELL,
    SHOT_SHELL_SPREAD,
    SHOT_SHELL_CURVING,
    SHOT_SHELL_SPEEDING,
    SHOT_TOWER,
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
    SHOT_REAIMED,  // what a SHOT_BOUNCE_AIM becomes at the edge
    SHOT_TWIN_GUN, // a plane's
    SHOT_BULWARK,
    SHOT_HORNET,
    // What upgrades fire.
    SHOT_DRONE,
    SHOT_OWN_RING,
    SHOT_OWN_SPIRAL,
    SHOT_OWN_PINCER,
    SHOT_RICOCHET,
    SHOT_SHRAPNEL,
    SHOT_CLUSTER,
    SHOT_ZONE_TOWER,
    SHOT_KIND_COUNT
} ShotKind;

static_assert(BODY_KIND_COUNT < 32 && WEAPON_COUNT < 32, "a set has a bit for each");
static_assert(SHOT_KIND_COUNT <= 64, "launch_compare packs a kind in six bits");
