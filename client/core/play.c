#include "client/core/play.h"

#include "platform/clock.h"

enum {
    MOST_STALE_IN_A_ROW = 120,
    MOST_DELAYED_ACKS = 12,
    CATCH_UP_TICKS = 8,   // after a longer hitch, the older ticks repeat the last input
    SPARE_PAST_TICKS = 6, // views are kept this far behind the interpolated tick
    KEEP_ALIVE_US = 50 * US_PER_MS,
};

static void measure(const Client *client, Measure measure, double value) {
    if (client->meter.record != NULL) {
        client->meter.record(client->meter.context, measure, value);
    }
}

static ForecastBasis forecast_basis(const Client *client) {
    return (ForecastBasis){&client->arena, &history_newest(&client->history)->view,
                           &client->predictor};
}

static void count_snapshot(Client *client, const View *view) {
    ClientStats *stats = &client->stats;
    if (stats->snapshots++ == 0) {
        measure(client, MEASURE_JOIN_MS, (double)(client->now_us - client->created_us) / US_PER_MS);
    } else {
        // Scores start again with each round.
        stats->server_ticks +=
            (uint64_t)max_int(tick_diff(view->tick, client->timing.last_snapshot_tick), 0);
        stats->kills += view->own.score - min_uint(view->own.score, client->last_own.score);
        stats->deaths += view->own.deaths - min_uint(view->own.deaths, client->last_own.deaths);
    }
    client->last_own = view->own;
    client->last_snapshot_us = client->now_us;
}

// No input is owed for the ticks of an epoch that passed before the client could send one.
static void count_inputs(Client *client, const View *view, const Snapshot *snapshot) {
    client->has_sent_inputs &= client->predictor.has_started;
    if (client->has_sent_inputs) {
        const int32_t ticks = min_int(tick_diff(view->tick, client->timing.last_snapshot_tick),
                                      tick_diff(view->tick, client->first_input_tick) + 1);
        const uint32_t owed = (uint32_t)max_int(ticks, 0);
        const uint32_t used = min_uint(
            (snapshot->used_inputs - client->used_inputs) % (1U << USED_INPUTS_BITS), owed);
        client->stats.inputs_used += used;
        client->stats.inputs_lost += owed - used;
        client->stats.moves += view->alive && !vec2_is_zero(vec2_sub(view->vehicle.position,
                                                                     client->confirmed_position));
    }
    client->used_inputs = snapshot->used_inputs;
    client->confirmed_position = view->vehicle.position;
}

// An overtaken snapshot shows nothing, but leaving it out would time only the quicker trips.
static void note_arrival(Client *client, const uint8_t *bytes, size_t size) {
    uint32_t sequence = 0;
    InputEcho echo;
    if (!snapshot_peek(bytes, size, &sequence, &echo) ||
        !sequence_window_add(&client->snapshot_arrivals, sequence)) {
        return;
    }
    const float rtt_ms = timing_note_echo(&client->timing, &echo, client->now_us);
    if (rtt_ms >= 0) {
        measure(client, MEASURE_RTT_MS, (double)rtt_ms);
        measure(client, MEASURE_INPUT_MARGIN_MS, (double)timing_input_margin_ms(&client->timing));
        measure(client, MEASURE_INTERP_DELAY_MS, (double)timing_interp_delay_ms(&client->timing));
    }
}

static void reconcile(Client *client) {
    const ForecastBasis basis = forecast_basis(client);
    const float own_error_px = predictor_reconcile(&client->predictor, &client->arena, basis.view);
    if (own_error_px >= 0) {
        measure(client, MEASURE_OWN_ERROR_PX, (double)own_error_px);
    }
    float errors_px[CHASERS_MAX];
    const uint32_t count =
        client->meter.record ? chase_log_check(&client->chase_log, &basis, errors_px) : 0;
    for (uint32_t i = 0; i < count; i++) {
        measure(client, MEASURE_MISSILE_ERROR_PX, (double)errors_px[i]);
    }
}

void play_receive(Client *client, const uint8_t *bytes, size_t size) {
    note_arrival(client, bytes, size);
    if (!client->is_loaded) {
        return;
    }
    History *history = &client->history;
    Snapshot snapshot;
    Tick baseline_tick = 0;
    const SnapshotResult result = snapshot_read(&client->arena, client->epoch, bytes, size, history,
                                                &snapshot, &baseline_tick);
    // If all that come seem old, the one that we hold had a false tick.
    const bool is_suspect = result == SNAPSHOT_STALE && history->count > 0;
    client->stale_in_a_row = is_suspect ? client->stale_in_a_row + 1 : 0;
    if (result == SNAPSHOT_CORRUPT || client->stale_in_a_row == MOST_STALE_IN_A_ROW) {
        // With nothing to acknowledge, the next input packet makes the server start from empty.
        client->stats.desyncs++;
        history_clear(history);
    }
    if (result != SNAPSHOT_OK) {
        return;
    }
    Record *record = history->records[history->count - 1];
    record->time_us = client->now_us;
    count_snapshot(client, &record->view);
    count_inputs(client, &record->view, &snapshot);
    timing_note_snapshot(&client->timing, record->view.tick, &snapshot, client->now_us);
    client->report = snapshot.inputs;
    measure(client, MEASURE_SERVER_TICK_MS, (double)snapshot.tick_cost_us / US_PER_MS);
    event_inbox_accept(&client->events, &snapshot, record->view.tick);
    reconcile(client);

    const Tick shown_tick = timing_interpolated(&client->timing).tick - SPARE_PAST_TICKS -
                            (Tick)client->timing.interval_ticks;
    history_drop_before(history,
                        tick_diff(baseline_tick, shown_tick) < 0 ? baseline_tick : shown_tick);
}

static void count_frame(Client *client, Input input) {
    ClientStats *stats = &client->stats;
    stats->frames++;
    stats->stalled_frames +=
        tick_diff(timing_interpolated(&client->timing).tick, client->predictor.confirmed_tick) >= 0;
    stats->living_ticks += client->predictor.is_moving;
    stats->firing_ticks += client->predictor.is_moving && (input.buttons & BUTTONS_FIRE) != 0;
}

static void predict(Client *client, InputSource source, void *context) {
    Predictor *predictor = &client->predictor;
    const Tick due_tick = timing_predicted(&client->timing).tick;
    if (tick_diff(predictor->newest_tick, due_tick) > 1) {
        predictor_rewind(predictor, due_tick);
    }
    const int32_t view_delay =
        clamp_int(round_to_int(clamp_float(timing_view_delay_ticks(&client->timing), 0, 1000)), 0,
                  VIEW_DELAY_MAX_TICKS);
    // The first ticks of a connection or an epoch have passed before anyone could see them.
    const int32_t catch_up =
        predictor->newest_tick == predictor->confirmed_tick ? 1 : CATCH_UP_TICKS;
    while (tick_diff(due_tick, predictor->newest_tick) > 0 && predictor_can_step(predictor)) {
        if (tick_diff(due_tick, predictor->newest_tick) > catch_up) {
            predictor_skip(predictor, &client->arena);
            continue;
        }
        Input input = source(context);
        input.buttons &= BUTTONS_ALL;
        input.view_delay_ticks = (uint8_t)view_delay;
        predictor_step(predictor, &client->arena, input);
        count_frame(client, input);
        if (client->meter.record != NULL) {
            const ForecastBasis basis = forecast_basis(client);
            chase_log_extend(&client->chase_log, &basis);
        }
    }
}

// Those that the server has neither acknowledged nor already passed.
static void add_inputs(const Client *client, InputPacket *packet) {
    const Predictor *predictor = &client->predictor;
    int32_t count =
        min_int(tick_diff(predictor->newest_tick, predictor->confirmed_tick), INPUT_BATCH_MAX);
    const int32_t unacknowledged = tick_diff(predictor->newest_tick, client->report.newest_tick);
    if (client->report.is_known && unacknowledged > 0 &&
        client->now_us >= client->timing.ignore_reports_until_us) {
        count = min_int(count, unacknowledged);
    }
    packet->count = (uint32_t)count;
    for (uint32_t i = 0; i < packet->count; i++) {
        packet->inputs[i] =
            predictor_at(predictor, predictor->newest_tick - (packet->count - 1 - i))->input;
    }
}

static void send_inputs(Client *client) {
    const Record *newest = history_newest(&client->history);
    const Tick due_tick = timing_predicted(&client->timing).tick;
    // If snapshots keep coming just after a packet has left, one early packet puts the two in step.
    // Quicker acknowledgements make for newer baselines, and so for smaller snapshots.
    const bool is_fresh = newest != NULL && client->last_snapshot_us == client->now_us;
    const uint32_t gap_ticks =
        is_fresh && client->delayed_acks >= MOST_DELAYED_ACKS ? 1 : TICKS_PER_INPUT_PACKET;
    const bool is_due = newest != NULL ? due_tick - client->last_sent_tick >= gap_ticks
                                       : client->now_us - client->last_input_us >= KEEP_ALIVE_US;
    client->packets_in_step = is_due == is_fresh ? client->packets_in_step + is_due : 0;
    if (!is_due) {
        return;
    }
    InputPacket packet = {
        .epoch = client->epoch, .sequence = client->input_sequence, .has_ack = newest != NULL};
    if (newest != NULL) {
        const int64_t waited_ms = (client->now_us - newest->time_us) / US_PER_MS;
        packet.acked_tick = newest->view.tick;
        packet.ack_wait_ms = (uint32_t)(waited_ms < ACK_WAIT_MAX_MS ? waited_ms : ACK_WAIT_MAX_MS);
        packet.newest_tick = client->last_sent_tick = due_tick;
        // Until the clock is right, empty packets serve to time the trip.
        if (client->timing.is_synced && client->predictor.newest_tick == due_tick) {
            add_inputs(client, &packet);
        }
        if (packet.count > 0 && !client->has_sent_inputs) {
            client->has_sent_inputs = true;
            client->first_input_tick = due_tick;
        }
        timing_note_sent(&client->timing, due_tick, client->now_us);
        client->input_sequence++;
        client->delayed_acks = is_fresh ? 0 : min_int(client->delayed_acks + 1, MOST_DELAYED_ACKS);
    }
    uint8_t bytes[INPUT_PACKET_MAX_BYTES];
    const size_t size = input_packet_write(&packet, bytes);
    client->transport->send(client->transport, 0, CHANNEL_STATE, bytes, size);
    client->last_input_us = client->now_us;
}

void play_advance(Client *client, InputSource source, void *context) {
    if (client->history.count > 0 && client->timing.is_synced) {
        predict(client, source, context);
    }
    if (client->is_loaded) {
        send_inputs(client);
    }
}

bool client_scene(Client *client, SceneUse use, Scene *scene) {
    if (client_state(client) != CLIENT_PLAYING) {
        return false;
    }
    if (client->composers[use] == NULL) {
        client->composers[use] = scene_composer_create(use);
    }
    Vec2 correction = {0, 0};
    if (use == SCENE_FOR_EYES) {
        correction = client->predictor.correction;
        client->predictor.correction = (Vec2){0, 0};
    }
    const ForecastBasis basis = forecast_basis(client);
    scene_composer_compose(client->composers[use], &basis, &client->history, &client->timing,
                           correction, scene);
    return true;
}

bool client_poll_event(Client *client, Event *event) {
    const PlayerSlot self = client->welcome.slot;
    if (!event_inbox_take(&client->events, timing_interpolated(&client->timing).tick, self,
                          event)) {
        return false;
    }
    // The player has moved on since, and the spark belongs on their vehicle.
    const Vehicle *vehicle = client_vehicle(client);
    if (vehicle != NULL && event->subject == self &&
        (event->kind == EVENT_HIT || event->kind == EVENT_PICKUP)) {
        const Vec2 position = rect_clamp(map_bounds(&client->arena.map), vehicle->position);
        event->x_px = (uint16_t)position.x;
        event->y_px = (uint16_t)position.y;
    }
    return true;
}
