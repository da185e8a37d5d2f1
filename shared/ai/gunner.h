// gunner.h: picks a target and a weapon, and moves the aim as a hand moves a mouse.
#pragma once

#include "ai/ballistics.h"
#include "ai/senses.h"
#include "base/rng.h"

typedef struct {
    BodyId target_id;
    int32_t reaction_thoughts; // until it may fire at a new target
    int32_t burst_thoughts;    // until the burst or the pause ends
    bool pausing;
    bool cooling; // it is resting a hot gun
    bool wants_cannon;
    int32_t lock_thoughts; // for which it has held the missile's trigger
    uint32_t lock_count;   // at the last thought
    Vec2 target_velocity;  // smoothed, so that a weaving target does not shake the aim

    MovingPoint aim_point; // the point that the hand follows between thoughts
    float tolerance_rad;   // how far off it a weapon may point and still be fired
    uint32_t buttons;
    float drift_rad, aim_rad, turn_rad; // the hand: its error, its angle, and its speed each tick
} Gunner;

// The foe being fought.
typedef struct {
    const SceneBody *body; // or NULL
    bool exposed;          // no wall is in between
} Target;

void gunner_start(Gunner *gunner, const Vehicle *vehicle);
Target gunner_pick_target(Gunner *gunner, const Senses *senses);
// With nothing to shoot at, it looks along `travel`.
void gunner_think(Gunner *gunner, const Senses *senses, Target target, Vec2 travel, Rng *rng);
// Moves `aim_rad` on by one tick, and returns the fire buttons to hold.
uint32_t gunner_act(Gunner *gunner, const SkillSpec *skill, const Vehicle *vehicle);
