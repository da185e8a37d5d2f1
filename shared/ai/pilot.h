// pilot.h: flies a plane.
#pragma once

#include "ai/gunner.h"

typedef struct {
    float orbit;     // 1 or -1: which way it circles its target
    float weave_rad; // how far it is banking off its course
    int32_t weave_thoughts;
    bool retreating;
    Vec2 patrol;              // where it goes when there is nothing to do
    int32_t crowded_thoughts; // while positive, it keeps to its own part of the map
    Vec2 stick;
    // Where guns follow the heading: the throttle to fly at the gunner's aim with, or 0 for
    // `stick`.
    float attack_throttle;
} Pilot;

void pilot_start(Pilot *pilot, const Vehicle *vehicle);
void pilot_think(Pilot *pilot, Gunner *gunner, const Senses *senses, Rng *rng);
Vec2 pilot_stick(const Pilot *pilot, const Gunner *gunner);
