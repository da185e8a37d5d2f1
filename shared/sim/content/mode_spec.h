// mode_spec.h: each mode as a row of traits, which both ends know. Its logic is in sim/modes.
#pragma once

#include "sim/content/layers.h"

typedef enum { MODE_COOP, MODE_DEATHMATCH, MODE_TEAMS, MODE_CTF, MODE_CONQUEST, MODE_COUNT } Mode;

typedef enum {
    SIDES_EACH_ALONE,   // every player is TEAM_NONE
    SIDES_ALL_TOGETHER, // every player is TEAM_BLUE
    SIDES_TWO_TEAMS
} Sides;

typedef enum { OBJECTIVE_KILLS, OBJECTIVE_FLAGS, OBJECTIVE_ZONES } Objective;

enum { MODE_MAX_PICKUPS = 8 };

typedef struct {
    const char *title, *blurb; // for menus
    const char *goal;          // shown as a round begins; may be NULL
    BodyKind vehicle;          // what a player gets, unless the mode's hooks choose another
    BodyKind other_vehicle;    // that they may ask for, with OBJECTIVE_ZONES
    WeaponSet weapons;         // allowed, to the vehicles that carry them
    Sides sides;
    Objective objective;
    bool has_waves;     // of enemies, and so a difficulty, and no clock or score limit
    bool leaves_wrecks; // a player who goes down stays down until the mode brings them back
    bool allows_side_view;
    const LayerMask *collisions;          // a mask for each Layer
    PickupKind pickups[MODE_MAX_PICKUPS]; // one is drawn at random; list a kind twice to favour it
} ModeSpec;

extern const ModeSpec mode_specs[MODE_COUNT];
// As hosts type them. Ends with NULL.
extern const char *const mode_names[MODE_COUNT + 1];

static inline bool mode_has_teams(const ModeSpec *mode) {
    return mode->sides == SIDES_TWO_TEAMS;
}

// Players choose a vehicle and a place for each respawn.
static inline bool mode_offers_deployment(const ModeSpec *mode) {
    return mode->objective == OBJECTIVE_ZONES;
}

// Players fight each other.
static inline bool mode_has_rivals(const ModeSpec *mode) {
    return mode->sides != SIDES_ALL_TOGETHER;
}
