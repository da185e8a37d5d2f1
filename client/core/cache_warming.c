#include "client/core/cache_warming.h"

#include "base/prefetch.h"
#include "platform/clock.h"

enum { SNAPSHOT_DUE_US = 25 * US_PER_MS, REPLAYED_TICKS = 5 };

// The next view will be about as full as `like`.
static void warm_record(const Record *record, const View *like) {
    prefetch_bytes(record, offsetof(Record, view.bodies) +
                               min_uint(like->body_count + 2U, VIEW_MAX_BODIES) * sizeof(BodyView));
    prefetch_bytes(record->view.launches,
                   min_uint(like->launch_count + 4, VIEW_MAX_LAUNCHES) * sizeof(Launch));
}

void cache_warm_for_update(const Client *client, int64_t now_us) {
    const Predictor *predictor = &client->predictor;
    const History *history = &client->history;
    prefetch_bytes(client, offsetof(Client, timing.sent));
    prefetch_bytes(&client->arena, offsetof(Arena, shots[SHOT_TOWER]));
    prefetch_bytes(&client->arena.drive, sizeof client->arena.drive);
    prefetch_bytes(&client->events, 1);
    prefetch_bytes(&client->chase_log, 1);
    for (Tick tick = predictor->newest_tick - REPLAYED_TICKS; tick != predictor->newest_tick + 2;
         tick++) {
        prefetch_bytes(predictor_at(predictor, tick), sizeof(PredictedTick));
    }
    if (history->count > 0 && now_us - client->last_snapshot_us > SNAPSHOT_DUE_US) {
        const Record *newest = history->records[history->count - 1];
        warm_record(newest, &newest->view);
        warm_record(history->records[history->count], &newest->view);
    }
}
