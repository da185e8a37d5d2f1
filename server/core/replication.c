#include "server/core/replication.h"

#include <stdlib.h>

#include "base/prefetch.h"

enum { ORDER_BAND_PX = 1024, ORDER_STEP_PX = 64 };
// Between one client's snapshots.
enum { INTERVAL_TICKS = VISIBILITY_EVENT_TICKS, SLOWEST_INTERVAL_TICKS = 12 };
enum { TICK_BUDGET_US = 14000, SNAPSHOTS_ALWAYS_SENT = 16, SNAPSHOTS_PER_FLUSH = 128 };
enum { SENDING_US = 8 }; // about what a snapshot costs the kernel when it is flushed
enum { SLOTS_SERVED_TOGETHER = 64, RATE_CHANGE_WORTH_A_LINE = 3 };

// Neighbours see much the same, so serving them one after another finds it all in the cache. The
// order goes band by band. It is an insertion sort, as little changes in a second.
static void sort_send_order(Server *server) {
    Recipient *send_order = server->send_order;
    for (PlayerSlot i = 0; i < server->slot_count; i++) {
        Recipient recipient = send_order[i];
        const Vehicle *vehicle = world_vehicle(server->world, recipient.slot);
        if (vehicle != NULL) {
            recipient.place = (uint16_t)((int32_t)vehicle->position.y / ORDER_BAND_PX * 1024 +
                                         (int32_t)vehicle->position.x / ORDER_STEP_PX);
        }
        PlayerSlot at = i;
        for (; at > 0 && send_order[at - 1].place > recipient.place; at--) {
            send_order[at] = send_order[at - 1];
        }
        send_order[at] = recipient;
    }
}

static void send_snapshot(Server *server, Connection *connection) {
    Snapshot snapshot;
    snapshot.memo = &server->memo;
    snapshot.epoch = server->epoch;
    input_buffer_report(&connection->inputs, world_tick(server->world), &snapshot);
    // The tick in between may have sent nothing, and would flatter the server.
    snapshot.tick_cost_us = server->tick_costs_us[server->stats.ticks % 2];
    uint8_t bytes[MESSAGE_MAX_BYTES];
    const size_t size =
        replica_snapshot(&connection->replica, &server->arena, server->visibility, &snapshot,
                         server->now_us, &server->snapshot_scratch, bytes);
    server->transport->send(server->transport, connection->peer, CHANNEL_STATE, bytes, size);
    server->stats.snapshots++;
    server->stats.full_snapshots += connection->replica.allowance > 0;
}

// A large game serves half of its clients on each tick. A small one serves all on the same tick,
// since its cost is mostly that of waking with a cold cache.
uint32_t replication_turn(const Server *server, PlayerSlot slot) {
    const uint32_t offset = INTERVAL_TICKS * (uint32_t)slot + slot / SLOTS_SERVED_TOGETHER;
    return (uint32_t)((server->stats.ticks + offset) % TICKS_PER_S);
}

static bool comes_due(const Server *server, const Recipient *recipient) {
    return replication_turn(server, recipient->slot) % INTERVAL_TICKS == 0;
}

static Connection *connection_to_serve(const Server *server, const Recipient *recipient) {
    return comes_due(server, recipient) || recipient->is_owed_snapshot
               ? server->seats[recipient->slot].connection
               : NULL;
}

// A baseline has left the cache since it was sent. This saves a twentieth of a 1,000-player tick.
static void prefetch_baseline(const Replica *replica) {
    prefetch_bytes(replica->sent.views[0].bytes, replica->sent.views[0].size);
}

// Sending as we go gets the first snapshots out sooner, and puts their cost on the stopwatch.
static void send_and_count(Server *server, Connection *connection, uint32_t *sent) {
    send_snapshot(server, connection);
    if (++*sent % SNAPSHOTS_PER_FLUSH == 0) {
        server->transport->flush(server->transport);
    }
}

// One more than `sent` goes out in any case.
static bool is_out_of_time(const Server *server, uint32_t sent) {
    if (server->setup.stopwatch_us == NULL || sent + 1 < SNAPSHOTS_ALWAYS_SENT ||
        (sent + 1) * SLOWEST_INTERVAL_TICKS < server->stats.people) {
        return false;
    }
    const int64_t unflushed_us = (int64_t)(sent % SNAPSHOTS_PER_FLUSH) * SENDING_US;
    return server->setup.stopwatch_us() - server->tick_began_us + unflushed_us > TICK_BUDGET_US;
}

// A client that still waits for its last snapshot loses one.
static void take_turn(Server *server, Recipient *recipient, Replica *replica) {
    replica_collect_events(replica, server->visibility);
    server->snapshot_rate.due++;
    server->snapshot_rate.skipped += recipient->is_owed_snapshot;
    server->stats.skipped_snapshots += recipient->is_owed_snapshot;
    recipient->is_owed_snapshot = true;
}

static void mention_rate(Server *server) {
    SnapshotRate *rate = &server->snapshot_rate;
    const int32_t full_per_s = TICKS_PER_S / INTERVAL_TICKS;
    const int32_t lost_per_s = full_per_s * rate->skipped / max_int(rate->due, 1);
    if (abs(lost_per_s - rate->mentioned_loss_per_s) >= RATE_CHANGE_WORTH_A_LINE ||
        (lost_per_s == 0) != (rate->mentioned_loss_per_s == 0)) {
        log_write(&server->setup.log, lost_per_s > 0 ? LOG_WARNING : LOG_INFO,
                  "%s: sending %d snapshots a second",
                  lost_per_s > 0 ? "overloaded" : "load has eased", full_per_s - lost_per_s);
        rate->mentioned_loss_per_s = lost_per_s;
    }
    rate->due = rate->skipped = 0;
}

// Each snapshot is written one client late, while the next one's baseline is being fetched.
static void send_due_snapshots(Server *server) {
    Connection *due = NULL;
    uint32_t sent = 0;
    bool has_time = true;
    for (uint32_t visited = 0, place = server->first_recipient; visited < server->slot_count;
         visited++) {
        Recipient *recipient = &server->send_order[place];
        place = place + 1 == server->slot_count ? 0 : place + 1;
        Connection *connection = connection_to_serve(server, recipient);
        if (connection == NULL || connection->phase != CONNECTION_PLAYING) {
            recipient->is_owed_snapshot = false;
            continue;
        }
        visibility_choose_watched(server->visibility, &connection->replica.viewer, 0);
        if (comes_due(server, recipient)) {
            take_turn(server, recipient, &connection->replica);
        }
        if (has_time) {
            recipient->is_owed_snapshot = false;
            prefetch_baseline(&connection->replica);
            if (due != NULL) {
                send_and_count(server, due, &sent);
            }
            due = connection;
            has_time = !is_out_of_time(server, sent);
            server->first_recipient = has_time ? server->first_recipient : place;
        }
    }
    if (due != NULL) {
        send_snapshot(server, due);
    }
}

void replication_step(Server *server) {
    if (server->stats.ticks % TICKS_PER_S == TICKS_PER_S / 2) {
        mention_rate(server);
        // Under overload the order is a queue, and sorting it would make some wait twice as long.
        if (server->snapshot_rate.mentioned_loss_per_s == 0) {
            sort_send_order(server);
        }
    }
    send_due_snapshots(server);
}
