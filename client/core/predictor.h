// predictor.h: the player's own vehicle, run ahead of the server on the inputs already sent.
#pragma once

#include "sim/view/view.h"

enum { PREDICTED_TICKS_MAX = 256, NO_LIFE = UINT8_MAX };

typedef struct {
    Input input;
    WeaponSet fired;
    uint8_t life; // the life that `first_position` was predicted for, or NO_LIFE
    Vec2 first_position;
    Vehicle vehicle; // after the tick
} PredictedTick;

// The ticks run from `confirmed_tick`, which holds the server's own state, to `newest_tick`.
typedef struct {
    bool has_started;
    bool is_moving; // there is a vehicle, and the match is not paused
    uint8_t life;   // changes with each new vehicle
    Tick confirmed_tick, newest_tick;
    Vec2 correction; // how far reconciling has moved the vehicle, until a scene takes this over
    PredictedTick ticks[PREDICTED_TICKS_MAX];
} Predictor;

static inline const PredictedTick *predictor_at(const Predictor *predictor, Tick tick) {
    return &predictor->ticks[tick % PREDICTED_TICKS_MAX];
}

// Takes the server's state, and replays the later inputs if it differs. Returns how far the first
// prediction for that tick was out; negative if there was none.
float predictor_reconcile(Predictor *predictor, const Arena *arena, const View *view);

// False when it is as far ahead of the server as it can go.
bool predictor_can_step(const Predictor *predictor);
void predictor_step(Predictor *predictor, const Arena *arena, Input input);
// For a tick that the clock skipped: repeats the last input, as the server will.
void predictor_skip(Predictor *predictor, const Arena *arena);
// For a clock that jumped back.
void predictor_rewind(Predictor *predictor, Tick tick);
