#include "server/core/replica.h"

#include "platform/clock.h"
#include "server/core/snapshot_budget.h"

enum { EVENTS_PER_TURN = 12, SMALLEST_ALLOWANCE = 8, TYPICAL_UPDATE_BYTES = 5 };

Replica replica_create(uint32_t max_bytes) {
    return (Replica){.viewer = {NO_INDEX, NO_INDEX}, .max_bytes = max_bytes};
}

void replica_destroy(Replica *replica) {
    sent_views_destroy(&replica->sent);
}

void replica_restart(Replica *replica) {
    replica->sent.count = 0;
    event_queue_acknowledge(&replica->events, replica->events.end);
    replica->has_baseline = false;
    replica->allowance = 0;
}

void replica_acknowledge(Replica *replica, const InputPacket *packet, int64_t now_us) {
    if (!packet->has_ack) {
        replica->has_baseline = false;
        return;
    }
    const bool is_news =
        !replica->has_baseline || packet->acked_tick != replica->sent.views[0].tick;
    if (is_news && sent_views_drop_before(&replica->sent, packet->acked_tick)) {
        replica->acked_us = now_us - (int64_t)packet->ack_wait_ms * US_PER_MS;
        replica->has_baseline = true;
    }
}

void replica_collect_events(Replica *replica, Visibility *visibility) {
    Event events[EVENTS_PER_TURN];
    const uint32_t count = visibility_events(visibility, replica->viewer, VISIBILITY_EVENT_TICKS,
                                             events, EVENTS_PER_TURN);
    for (uint32_t i = 0; i < count; i++) {
        event_queue_push(&replica->events, events[i]);
    }
}

static const Record *unpack_baseline(Replica *replica, Tick tick, Record *baseline) {
    const SentViews *sent = &replica->sent;
    replica->has_baseline = replica->has_baseline && sent->count < HISTORY_RECORDS &&
                            tick_diff(tick, sent->views[0].tick) <= BASELINE_MAX_AGE_TICKS;
    if (!replica->has_baseline) {
        return NULL;
    }
    sent_views_unpack(sent, 0, baseline);
    return baseline;
}

// This waits for the snapshot, when the record is unpacked anyway.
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
                        Snapshot *snapshot, int64_t now_us, ReplicaScratch *scratch,
                        uint8_t out[MESSAGE_MAX_BYTES]) {
    Record *record = &scratch->draft;
    record->time_us = now_us;
    visibility_extract(visibility, replica->viewer, &record->view);
    const Record *baseline = unpack_baseline(replica, record->view.tick, &scratch->baseline);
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
    sent_views_add(&replica->sent, record);
    return size;
}
