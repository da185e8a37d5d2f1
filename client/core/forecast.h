// forecast.h: missiles and seekers, run forward from the newest view to the predicted tick, against
// the player's predicted path or their target's extrapolated one.
#pragma once

#include "client/core/predictor.h"
#include "sim/view/scene.h"

// What the client knows of the present.
typedef struct {
    const Arena *arena;
    const View *view;
    const Predictor *predictor;
} ForecastBasis;

typedef struct {
    SceneBody body;
    Tick tick;
    Vec2 previous;
} Forecast;

Forecast forecast_start(const ForecastBasis *basis, const BodyView *missile);
// For one that the server has not launched yet: an enemy has announced it, or the player has fired
// it at `tick`. Its id is made from its launcher's.
Forecast forecast_announced(const ForecastBasis *basis, const BodyView *enemy);
Forecast forecast_own(const ForecastBasis *basis, Weapon weapon, Tick tick, uint32_t number);
// How many missiles the player's next salvo has, as far as the newest view tells.
uint32_t forecast_salvo_size(const ForecastBasis *basis);
void forecast_step(Forecast *forecast, const ForecastBasis *basis);
// The last step of the player's own vehicle up to `tick`.
Sweep forecast_own_sweep(const ForecastBasis *basis, Tick tick);
// Whether the forecast's last step met a wall or the player.
bool forecast_has_ended(const Forecast *forecast, const ForecastBasis *basis);

// Remembers where the missiles that chase the player were first predicted, to measure the error.
enum { CHASERS_MAX = 12, CHASE_LOG_TICKS = 64 };

typedef struct {
    Tick tick;
    uint32_t count;
    BodyId ids[CHASERS_MAX];
    Vec2 positions[CHASERS_MAX];
} ChaseEntry;

typedef struct {
    uint32_t count;
    Tick newest_tick; // of any entry
    Forecast chasers[CHASERS_MAX];
    ChaseEntry entries[CHASE_LOG_TICKS];
} ChaseLog;

// For a new view. Writes the error of each chaser that had been predicted, and returns how many.
uint32_t chase_log_check(ChaseLog *log, const ForecastBasis *basis, float errors_px[CHASERS_MAX]);
// For a newly predicted tick.
void chase_log_extend(ChaseLog *log, const ForecastBasis *basis);
