#include "protocol/snapshot.h"

#include "base/hash.h"
#include "protocol/view_delta.h"

enum {
    BASELINE_TICK_BITS = 10,
    CHECKSUM_BITS = 16,
    CHECKSUM_ONE_IN = 4,
    EVENT_MAX_AGE_TICKS = 1023
};

// A tiny float: five bits of exponent and four of mantissa.
static uint32_t serialize_cost(BitStream *stream, uint32_t cost_us) {
    const uint32_t bounded = min_uint(max_uint(cost_us, 17), 1U << 30) - 1;
    const uint32_t written_shift = bit_length(bounded) - 5;
    const uint32_t shift = stream_uint(stream, written_shift, 25);
    return (17 + stream_bits(stream, bounded >> written_shift, 4)) << shift;
}

static void serialize_report(BitStream *stream, InputReport *report, Tick tick) {
    report->is_known = stream_bool(stream, report->is_known);
    if (report->is_known) {
        report->arrival_tick = tick - stream_varuint(stream, tick - report->arrival_tick, 1);
        report->newest_tick = (Tick)stream_near(stream, (int32_t)report->newest_tick,
                                                (int32_t)(report->arrival_tick + 2), 1);
        const bool is_lossy = stream_bool(stream, report->loss != LOSS_NONE);
        report->loss =
            (LossLevel)(is_lossy ? 1 + stream_bool(stream, report->loss == LOSS_HEAVY) : 0);
    }
}

static void serialize_prefix(BitStream *stream, uint32_t *sequence, InputEcho *echo) {
    *sequence = stream_bits(stream, *sequence, SNAPSHOT_SEQUENCE_BITS);
    echo->is_known = stream_bool(stream, echo->is_known);
    if (echo->is_known) {
        echo->newest_tick = stream_bits(stream, echo->newest_tick, ECHO_TICK_BITS);
        echo->held_ticks = stream_varuint(stream, echo->held_ticks, 1);
    }
}

static uint16_t serialize_place(BitStream *stream, uint16_t px, float focus_px) {
    return (uint16_t)stream_near(stream, px, (int32_t)focus_px, 9);
}

// A body in the view goes by its place there, which stays short however many bodies there are.
static const BodyView *serialize_index(BitStream *stream, uint16_t *index, const View *view) {
    const BodyView *body = stream->reading ? NULL : view_find(view, *index);
    const uint32_t place = stream_uint(
        stream, body ? (uint32_t)(body - view->bodies) : view->body_count, view->body_count);
    body = place < view->body_count ? &view->bodies[place] : NULL;
    *index = body ? body->index : view_delta_index(stream, *index);
    return body;
}

static void serialize_event(BitStream *stream, Event *event, const View *view, Vec2 focus) {
    event->kind = (uint8_t)stream_uint(stream, event->kind, EVENT_KIND_COUNT - 1);
    const uint32_t age_ticks = stream_varuint(stream, view->tick - event->tick, 1);
    event->tick = view->tick - age_ticks;
    serialize_index(stream, &event->actor, view);
    // Most events happen to a body that is still close by.
    const BodyView *subject = serialize_index(stream, &event->subject, view);
    if (subject != NULL) {
        const Vec2 near = body_view_position(subject);
        event->x_px = (uint16_t)stream_near(stream, event->x_px, (int32_t)near.x, 3);
        event->y_px = (uint16_t)stream_near(stream, event->y_px, (int32_t)near.y, 3);
    } else {
        event->x_px = serialize_place(stream, event->x_px, focus.x);
        event->y_px = serialize_place(stream, event->y_px, focus.y);
    }
    uint32_t details = BODY_KIND_COUNT;
    details = event->kind == EVENT_KILL ? WEAPON_COUNT : details;
    details = event->kind == EVENT_PICKUP ? PICKUP_KIND_COUNT : details;
    details = event->kind == EVENT_UPGRADE ? UPGRADE_COUNT : details;
    event->detail = (uint8_t)stream_uint(stream, event->detail, details - 1);
    stream_require(stream, age_ticks <= EVENT_MAX_AGE_TICKS &&
                               (event->actor < MAX_PLAYERS || event->actor == NO_INDEX));
}

static void serialize_events(BitStream *stream, Snapshot *snapshot, uint32_t known_end,
                             Record *record) {
    snapshot->first_event =
        known_end + stream_varuint(stream, snapshot->first_event - known_end, 0);
    snapshot->event_count = stream_varuint(stream, snapshot->event_count, 0);
    stream_require(stream, snapshot->event_count <= SNAPSHOT_MAX_EVENTS);
    record->events_end = snapshot->first_event + snapshot->event_count;
    for (uint32_t i = 0; i < snapshot->event_count && !stream->failed; i++) {
        serialize_event(stream, &snapshot->events[i], &record->view, view_focus(&record->view));
    }
}

// Everything after the tick.
static void serialize(BitStream *stream, const Arena *arena, Snapshot *snapshot,
                      const Record *baseline, Record *record) {
    static const Record nothing;
    const Record *known = baseline ? baseline : &nothing;
    const Tick tick = record->view.tick;
    snapshot->used_inputs = stream_bits(stream, snapshot->used_inputs, USED_INPUTS_BITS);
    serialize_report(stream, &snapshot->inputs, tick);
    snapshot->tick_cost_us = serialize_cost(stream, snapshot->tick_cost_us);
    view_delta_serialize(stream, arena, &known->view, &record->view, snapshot->memo);
    if (stream->failed) {
        return;
    }
    serialize_events(stream, snapshot, known->events_end, record);
    // By a hash of the tick, so that no chain of baselines can fall between the checks.
    if (hash_add(0, tick) % CHECKSUM_ONE_IN == 0) {
        const uint32_t checksum = (uint32_t)view_hash(&record->view) & ((1U << CHECKSUM_BITS) - 1);
        stream_require(stream, stream_bits(stream, checksum, CHECKSUM_BITS) == checksum);
    }
}

size_t snapshot_write(const Arena *arena, Snapshot *snapshot, const Record *baseline,
                      Record *record, uint8_t *out, size_t capacity) {
    BitStream stream = stream_writer(out, capacity);
    serialize_prefix(&stream, &snapshot->sequence, &snapshot->echo);
    stream_bits(&stream, snapshot->epoch, EPOCH_BITS);
    stream_bool(&stream, baseline != NULL);
    if (baseline != NULL) {
        stream_bits(&stream, baseline->view.tick, BASELINE_TICK_BITS);
        stream_varuint(&stream, record->view.tick - baseline->view.tick - 1, 2);
    } else {
        stream_bits(&stream, record->view.tick, 32);
    }
    serialize(&stream, arena, snapshot, baseline, record);
    return stream_finish(&stream);
}

bool snapshot_peek(const uint8_t *bytes, size_t size, uint32_t *sequence, InputEcho *echo) {
    BitStream stream = stream_reader(bytes, size);
    *sequence = 0;
    *echo = (InputEcho){0};
    serialize_prefix(&stream, sequence, echo);
    return !stream.failed;
}

SnapshotResult snapshot_read(const Arena *arena, uint32_t epoch, const uint8_t *bytes, size_t size,
                             History *history, Snapshot *snapshot, Tick *baseline_tick) {
    BitStream stream = stream_reader(bytes, size);
    *snapshot = (Snapshot){0};
    serialize_prefix(&stream, &snapshot->sequence, &snapshot->echo);
    snapshot->epoch = stream_bits(&stream, 0, EPOCH_BITS);
    const bool has_baseline = stream_bool(&stream, false);
    const Tick named_tick = stream_bits(&stream, 0, has_baseline ? BASELINE_TICK_BITS : 32);
    const uint32_t gap_ticks = has_baseline ? stream_varuint(&stream, 0, 2) : 0;
    if (stream.failed || gap_ticks >= BASELINE_MAX_AGE_TICKS) {
        return SNAPSHOT_CORRUPT;
    }
    const Record *baseline =
        has_baseline ? history_find(history, named_tick, (1U << BASELINE_TICK_BITS) - 1) : NULL;
    const Record *newest = history_newest(history);
    const Tick tick = baseline ? baseline->view.tick + gap_ticks + 1 : named_tick;
    if (snapshot->epoch != (epoch & EPOCH_MASK) || (has_baseline && baseline == NULL) ||
        (newest != NULL && tick_diff(tick, newest->view.tick) <= 0)) {
        return SNAPSHOT_STALE;
    }
    Record *record = history_draft(history);
    memset(&record->view, 0, offsetof(View, bodies));
    record->view.tick = tick;
    serialize(&stream, arena, snapshot, baseline, record);
    if (stream_finish(&stream) == 0) {
        return SNAPSHOT_CORRUPT;
    }
    *baseline_tick = baseline ? baseline->view.tick : tick - BASELINE_MAX_AGE_TICKS;
    history_commit(history);
    return SNAPSHOT_OK;
}
