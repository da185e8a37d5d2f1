// threats.h: where shots and missiles will be for the next half second, and how risky a path is.
#pragma once

#include "ai/senses.h"

enum { TRACK_STEPS = 6, TRACK_STEP_TICKS = 5, THREATS_MAX_SHOTS = 16 };
#define TRACK_STEP_S (TRACK_STEP_TICKS * TICK_S)

// Where something is now, and after each step.
typedef struct {
    Vec2 at[TRACK_STEPS + 1];
} Track;

typedef struct {
    const Senses *senses;
    float own_radius_px;
    int32_t shot_count;
    Track shots[THREATS_MAX_SHOTS];
    float shot_radii_px[THREATS_MAX_SHOTS];
} Threats;

// Machine-gun bullets are left out: they are too quick to dodge, and strafing is the answer.
void threats_gather(Threats *threats, const Senses *senses);

// 0 for a safe path; about 1 for each hit, more if it comes soon, and a little for a near miss.
float threats_risk(const Threats *threats, const Track *own);
