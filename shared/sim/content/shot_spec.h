// shot_spec.h: each kind of volley as a row of data.
#pragma once

#include "sim/content/layers.h"
#include "sim/content/rules.h"
#include "sim/motion/motion.h"

enum { VOLLEY_MAX_SHOTS = 32 };

typedef enum {
    PATH_STRAIGHT, // ends at a wall it meets, or at the edge of its owner's view at launch
    PATH_STEPPED,  // by motion_shot; bounces off walls it meets, or off its box
    PATH_POLAR
} ShotPath;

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
    bool alternates; // every other shot turns the other way
    int32_t bounces, life_ticks, damage;
} ShotSpec;

ShotSpec shot_spec_make(ShotKind kind, Mode mode, bool side_view, const Rules *rules);

// How long after the launch one of its shots leaves the muzzle.
static inline int32_t shot_wait_ticks(const ShotSpec *spec, int32_t number) {
    return spec->delay_ticks + number * spec->stagger_ticks;
}

static inline bool shot_kind_is_bullet(ShotKind kind) {
    return kind == SHOT_GUN || kind == SHOT_GUN_SPREAD;
}
