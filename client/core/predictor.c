#include "client/core/predictor.h"

static PredictedTick *writable_at(Predictor *predictor, Tick tick) {
    return &predictor->ticks[tick % PREDICTED_TICKS_MAX];
}

static void simulate(Predictor *predictor, const Arena *arena, Tick tick) {
    PredictedTick *predicted = writable_at(predictor, tick);
    predicted->vehicle = writable_at(predictor, tick - 1)->vehicle;
    predicted->fired =
        predictor->is_moving ? vehicle_step(&predicted->vehicle, arena, predicted->input) : 0;
}

float predictor_reconcile(Predictor *predictor, const Arena *arena, const View *view) {
    const BodyView *own = view->alive ? view_find(view, view->self) : NULL;
    const uint8_t life = own ? own->generation : NO_LIFE;
    const bool is_moving = own != NULL && !view->match.paused;
    const bool continues = predictor->has_started &&
                           tick_diff(predictor->newest_tick, view->tick) >= 0 &&
                           tick_diff(view->tick, predictor->confirmed_tick) > 0;
    if (!continues) {
        const Input last = predictor->has_started
                               ? writable_at(predictor, predictor->newest_tick)->input
                               : (Input){0};
        predictor->has_started = true;
        predictor->newest_tick = view->tick;
        *writable_at(predictor, view->tick) = (PredictedTick){.input = last, .life = NO_LIFE};
    }
    PredictedTick *confirmed = writable_at(predictor, view->tick);
    const bool is_same_run =
        continues && life == predictor->life && is_moving == predictor->is_moving;
    const float error_px = is_moving && confirmed->life == life
                               ? vec2_distance(confirmed->first_position, view->vehicle.position)
                               : -1;
    predictor->confirmed_tick = view->tick;
    predictor->life = life;
    predictor->is_moving = is_moving;
    if (is_same_run && vehicle_equal(&confirmed->vehicle, &view->vehicle)) {
        return error_px;
    }

    const Vehicle *newest = &writable_at(predictor, predictor->newest_tick)->vehicle;
    const Vec2 shown = vec2_add(newest->position, predictor->correction);
    confirmed->vehicle = view->vehicle;
    for (Tick tick = view->tick; tick != predictor->newest_tick;) {
        simulate(predictor, arena, ++tick);
    }
    predictor->correction = is_same_run ? vec2_sub(shown, newest->position) : (Vec2){0, 0};
    return error_px;
}

bool predictor_can_step(const Predictor *predictor) {
    return tick_diff(predictor->newest_tick, predictor->confirmed_tick) < PREDICTED_TICKS_MAX - 1;
}

void predictor_step(Predictor *predictor, const Arena *arena, Input input) {
    PredictedTick *predicted = writable_at(predictor, ++predictor->newest_tick);
    predicted->input = input;
    simulate(predictor, arena, predictor->newest_tick);
    predicted->life = predictor->is_moving ? predictor->life : NO_LIFE;
    predicted->first_position = predicted->vehicle.position;
}

void predictor_skip(Predictor *predictor, const Arena *arena) {
    predictor_step(predictor, arena, writable_at(predictor, predictor->newest_tick)->input);
}

void predictor_rewind(Predictor *predictor, Tick tick) {
    predictor->newest_tick =
        tick_diff(tick, predictor->confirmed_tick) > 0 ? tick : predictor->confirmed_tick;
}
