#include "server/core/replica.h"

#include "platform/clock.h"
#include "server/core/snapshot_budget.h"

enum { EVENTS_PER_TURN = 12, SMALLEST_ALLOWANCE = 8, TYPICAL_UPDATE_BYTES = 5 };

Replica replica_create(uint32_t max_bytes) {
    return (Replica){
        .viewer = {NO_INDEX, NO_INDEX}, .max_bytes = max_bytes, .history = history_create()};
}

void replica_destroy(Replica *replica) {
    history_destroy(&replica->history);
}

void replica_restart(Replica *replica) {
    history_clear(&replica->history);
    event_queue_acknowledge(&replica->events, replica->events.end);
    replica->has_baseline = false;
    replica->allowance = 0;
}

void replica_acknowledge(Replica *replica, const InputPacket *packet, int64_t now_us) {
    if (!packet->has_ack) {
        replica->has_baseline = false;
        return;
    }
    const Record *record = history_find(&replica->history, packet->acked_tick, UINT32_MAX);
    if (record == NULL || (replica->has_baseline && record == replica->history.records[0])) {
        return;
    }
    replica->acked_us = now_us - (int64_t)packet->ack_wait_ms * US_PER_MS;
    history_drop_before(&replica->history, packet->acked_tick);
    replica->has_baseline = true;
}

void replica_collect_events(Replica *replica, Visibility *visibility) {
    Event events[EVENTS_PER_TURN];
    const uint32_t count = visibility_events(visibility, replica->viewer, VISIBILITY_EVENT_TICKS,
                                             events, EVENTS_PER_TURN);
    for (uint32_t i = 0; i < count; i++) {
        event_queue_push(&replica->events, events[i]);
    }
}

static const Record *usable_baseline(Replica *replica, Tick tick) {
    const History *history = &replica->history;
    replica->has_baseline = replica->has_baseline && history->count < HISTORY_RECORDS &&
                            tick_diff(tick, history->ticks[0]) <= BASELINE_MAX_AGE_TICKS;
    return replica->has_baseline ? history->records[0] : NULL;
}

// This waits for the snapshot, when the record is in the cache anyway.
static void count_acknowledgement(Replica *replica, const Record *baseline) {
    const float sample_ms =
        max_float(0, (float)(replica->acked_us - baseline->time_us) / US_PER_MS);
    replica->ping_ms = lerp_float(replica->ping_ms, sample_ms, replica->ping_ms > 0 ? 0.05F : 1);
    replica->acked_us = 0;
    event_queue_acknowledge(&replica->events, baseline->events_end);
}

// What an update costs is only known once it is written, so the allowance follows the last size.
static size_t write_rationed(Replica *replica, const Arena *arena, Snapshot *snapshot,
                             const Record *baseline, Record *record, uint8_t *out) {
    static const View nothing;
    for (;;) {
        const uint32_t fresh = snapshot_budget_apply(baseline ? &baseline->view : &nothing,
                                                     &record->view, replica->allowance);
        const size_t size =
            snapshot_write(arena, snapshot, baseline, record, out, replica->max_bytes);
        if (size > 0) {
            const uint32_t fitting = (uint32_t)((size_t)fresh * replica->max_bytes * 9 / 10 / size);
            replica->allowance = fresh < replica->allowance
                                     ? 0
                                     : max_uint((fresh + fitting) / 2, SMALLEST_ALLOWANCE);
            return size;
        }
        if (replica->allowance == SMALLEST_ALLOWANCE) {
            // What ended or was hit is too much on its own, so start from nothing.
            return 0;
        }
        replica->allowance = max_uint(fresh * 3 / 4, SMALLEST_ALLOWANCE);
    }
}

size_t replica_snapshot(Replica *replica, const Arena *arena, Visibility *visibility,
                        Snapshot *snapshot, int64_t now_us, uint8_t out[MESSAGE_MAX_BYTES]) {
    Record *record = history_draft(&replica->history);
    record->time_us = now_us;
    visibility_extract(visibility, replica->viewer, &record->view);
    const Record *baseline = usable_baseline(replica, record->view.tick);
    if (baseline != NULL && replica->acked_us != 0) {
        count_acknowledgement(replica, baseline);
    }
    snapshot->sequence = replica->sequence++;
    event_queue_fill(&replica->events, record->view.tick, snapshot);

    size_t size = 0;
    if (replica->allowance == 0) {
        size = snapshot_write(arena, snapshot, baseline, record, out, replica->max_bytes);
        replica->allowance = size == 0 ? replica->max_bytes / TYPICAL_UPDATE_BYTES : 0;
    }
    if (size == 0) {
        size = write_rationed(replica, arena, snapshot, baseline, record, out);
    }
    if (size == 0) {
        visibility_extract(visibility, replica->viewer, &record->view);
        snapshot->event_count = 0;
        size = write_rationed(replica, arena, snapshot, NULL, record, out);
    }
    history_commit(&replica->history);
    return size;
}
