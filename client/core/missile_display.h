// missile_display.h: missiles and seekers as they are shown, at the predicted tick.
#pragma once

#include "client/core/forecast.h"
#include "sim/view/scene_builder.h"

// How a missile was last drawn, so that a change in its forecast can be smoothed away.
typedef struct {
    BodyId id;
    Vec2 position, velocity, offset;
} DrawnMissile;

typedef struct {
    Tick view_tick;
    uint32_t count;
    DrawnMissile missiles[SCENE_MAX_BODIES];
} MissileSmoothing;

// Leaves out those that seem to have hit something. If the server disagrees, the next view brings
// them back. `own_launches` are the player's, oldest first; NULL leaves bullets out of it.
void missile_display_add(const ForecastBasis *basis, const ShotTiming *moment,
                         const Launch *own_launches, uint32_t own_launch_count, Scene *scene);
// Enemies are drawn in the past, but their glow must come before the missile does.
void missile_display_time_warnings(const ForecastBasis *basis, Tick tick, Scene *scene);
void missile_display_smooth(MissileSmoothing *smoothing, const ForecastBasis *basis,
                            float elapsed_s, Scene *scene);
