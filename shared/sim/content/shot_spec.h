// shot_spec.h: each kind of volley as a row of data.
#pragma once

#include "sim/content/layers.h"
#include "sim/content/quantity.h"
#include "sim/content/shot_law.h"

enum { VOLLEY_MAX_SHOTS = 32 };

typedef enum {
    PATH_STRAIGHT, // ends at a wall it meets, or at the edge of its owner's view at launch
    PATH_STEPPED,  // by motion_shot; bounces off walls it meets, or off its box
    PATH_POLAR
} ShotPath;

// What a shot shares with others: how it flies, what it meets, and how it looks and sounds.
typedef enum {
    FAMILY_PATTERN, // a boss's: its row is in patterns.c
    FAMILY_BULLET,  // too quick to dodge, so the server rewinds its targets
    FAMILY_SHELL,   // bounces off walls
    FAMILY_TOWER    // any lesser enemy's: announced by a glow, and then straight
} ShotFamily;

typedef struct {
    ShotFamily family;
    int32_t count;
    float spread_deg, turn_deg;
    bool alternates;
    bool clears_walls;  // a bullet that is fired from the air
    bool is_twin;       // from two barrels, side by side
    bool is_polar;      // it winds round the point that it was fired from
    bool starts_inside; // a body, which it leaves unharmed
    float life_s;       // of a bullet; 0 is to the edge of the view
    Quantity muzzle_px, speed, acceleration, damage;
} ShotRow;

extern const ShotRow shot_rows[SHOT_KIND_COUNT];

// A row, worked out for one match's rules.
typedef struct {
    ShotPath path;
    Layer layer;
    int32_t count;
    float spread_rad;      // between one shot's heading and the next's
    int32_t delay_ticks;   // before the first leaves, so that clients hear of it in time
    int32_t stagger_ticks; // between one shot leaving and the next
    float muzzle_px;
    float barrel_gap_px;  // shots come from either side of the muzzle, this far out
    float closest_gap_px; // and close in to this
    float speed, radius_px;
    ShotLaw law;
    bool clears_walls; // though its layer meets them
    bool alternates;   // every other shot turns the other way
    int32_t bounces, life_ticks, damage;
} ShotSpec;

ShotSpec shot_spec_make(ShotKind kind, bool side_view, const Rules *rules);

// How long after the launch one of its shots leaves the muzzle.
static inline int32_t shot_wait_ticks(const ShotSpec *spec, int32_t number) {
    return spec->delay_ticks + number * spec->stagger_ticks;
}

static inline bool shot_kind_is_bullet(ShotKind kind) {
    return shot_rows[kind].family == FAMILY_BULLET;
}

static inline bool shot_kind_is_shell(ShotKind kind) {
    return shot_rows[kind].family == FAMILY_SHELL;
}

// Enemies fire these.
static inline bool shot_kind_is_hostile(ShotKind kind) {
    return shot_rows[kind].family == FAMILY_TOWER || shot_rows[kind].family == FAMILY_PATTERN;
}
