#include "server/core/replication.h"

#include "base/memory.h"

enum { TOUR_BAND_PX = 1024, TOUR_STEP_PX = 64, STOPS_FETCHED_AHEAD = 3 };
// Each snapshot also costs the kernel about this much, later in the tick.
enum { TICK_BUDGET_US = 14800, SENDING_US = 8, SNAPSHOTS_PER_TIME_CHECK = 16 };

// Neighbours see much the same, so serving them one after another finds it all in the cache. The
// tour goes band by band. It is an insertion sort, as little changes in a second.
static void plan_tour(Server *server) {
    TourStop *tour = server->tour;
    for (PlayerSlot i = 0; i < server->slot_count; i++) {
        TourStop stop = tour[i];
        const Vehicle *vehicle = world_vehicle(server->world, stop.slot);
        if (vehicle != NULL) {
            stop.place = (uint16_t)((int32_t)vehicle->position.y / TOUR_BAND_PX * 1024 +
                                    (int32_t)vehicle->position.x / TOUR_STEP_PX);
        }
        PlayerSlot at = i;
        for (; at > 0 && tour[at - 1].place > stop.place; at--) {
            tour[at] = tour[at - 1];
        }
        tour[at] = stop;
    }
}

static void send_snapshot(Server *server, Connection *connection) {
    Snapshot snapshot;
    snapshot.memo = &server->memo;
    snapshot.epoch = server->epoch;
    snapshot.inputs = connection->inputs.report;
    snapshot.tick_cost_us = server->last_tick_cost_us;
    uint8_t bytes[MESSAGE_MAX_BYTES];
    const size_t size = replica_snapshot(&connection->replica, &server->arena, server->sight,
                                         &snapshot, server->now_us, bytes);
    server->transport->send(server->transport, connection->peer, CHANNEL_STATE, bytes, size);
    server->stats.snapshots++;
    server->stats.full_snapshots += connection->replica.allowance > 0;
}

static void prefetch_stop(const Server *server, uint32_t stop) {
    const Connection *connection =
        stop < server->slot_count ? server->seats[server->tour[stop].slot].connection : NULL;
    if (connection != NULL) {
        memory_prefetch(connection, offsetof(Connection, inputs.inputs));
        memory_prefetch(&connection->replica, offsetof(Replica, history.records[8]));
        memory_prefetch(connection->replica.history.ticks, 1);
        memory_prefetch(&connection->replica.events, 1);
    }
}

static bool is_out_of_time(const Server *server, uint32_t snapshots) {
    return server->setup.stopwatch_us != NULL && snapshots % SNAPSHOTS_PER_TIME_CHECK == 0 &&
           server->setup.stopwatch_us() - server->tick_began_us + snapshots * SENDING_US >
               TICK_BUDGET_US;
}

// Each snapshot is written one client late, while the next one's records are being fetched.
void replication_step(Server *server) {
    if (server->stats.ticks % TICKS_PER_S == TICKS_PER_S / 2) {
        plan_tour(server);
    }
    const uint32_t interval = server->governor.interval_ticks;
    const uint32_t phase = (uint32_t)(server->stats.ticks % interval);
    Connection *due = NULL;
    uint32_t snapshots = 0;
    bool has_time = true;
    for (uint32_t visited = 0, stop = server->first_stop; visited < server->slot_count; visited++) {
        prefetch_stop(server, stop + STOPS_FETCHED_AHEAD);
        Connection *connection = server->seats[server->tour[stop].slot].connection;
        stop = stop + 1 == server->slot_count ? 0 : stop + 1;
        if (connection == NULL || connection->phase != CONNECTION_PLAYING) {
            continue;
        }
        sight_choose_watched(server->sight, &connection->replica.viewer, 0);
        replica_collect_events(&connection->replica, server->sight);
        connection->is_owed_snapshot |= (phase + connection->slot) % interval == 0;
        if (has_time && connection->is_owed_snapshot) {
            connection->is_owed_snapshot = false;
            history_prefetch(&connection->replica.history, 0);
            if (due != NULL) {
                send_snapshot(server, due);
            }
            due = connection;
            has_time = !is_out_of_time(server, ++snapshots);
            server->first_stop = has_time ? server->first_stop : stop;
        }
    }
    if (due != NULL) {
        send_snapshot(server, due);
    }
}
