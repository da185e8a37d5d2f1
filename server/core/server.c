#include "server/core/server.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "server/core/bots.h"
#include "server/core/connections.h"
#include "server/core/ledger.h"
#include "server/core/reliable_updates.h"
#include "server/core/replication.h"
#include "server/core/rounds.h"
#include "server/core/seats.h"
#include "server/core/teams.h"
#include "server/core/truce.h"

static void publish_info(Server *server) {
    ServerInfo *info = &server->transport->info;
    text_copy(info->name, sizeof info->name, server->setup.policy.name);
    text_copy(info->map, sizeof info->map, server->arena.map.name);
    info->mode = server->arena.mode;
    info->players = server->stats.people;
    info->bots = server->stats.bots;
    info->max_players = (uint32_t)server->setup.max_players;
    info->needs_password = server->setup.policy.password[0] != '\0';
}

Server *server_create(const ServerSetup *setup, Transport *transport) {
    const size_t slots = (size_t)setup->max_players;
    Server *server = memory_alloc(1, sizeof *server);
    *server = (Server){.setup = *setup,
                       .slot_count = (PlayerSlot)slots,
                       .transport = transport,
                       .rng = {setup->seed},
                       .warms_up = setup->warms_up,
                       .inputs = memory_alloc(slots, sizeof(Input)),
                       .connections = memory_alloc(transport->peer_capacity, sizeof(Connection)),
                       .seats = memory_alloc(slots, sizeof(Seat)),
                       .departures = memory_alloc(slots, sizeof(Departure)),
                       .roster_order = memory_alloc(slots, sizeof(PlayerSlot)),
                       .ranking = memory_alloc(slots, sizeof(PlayerSlot)),
                       .send_order = memory_alloc(slots, sizeof(Recipient)),
                       .view = memory_alloc(1, sizeof(View)),
                       .scene = memory_alloc(1, sizeof(Scene))};
    auth_random(&server->bucket_salt, sizeof server->bucket_salt);
    auth_stretch_password(&server->password_key, setup->policy.password, &transport->server_key);
    for (size_t slot = 0; slot < slots; slot++) {
        server->roster_order[slot] = server->ranking[slot] = server->send_order[slot].slot =
            (PlayerSlot)slot;
    }
    ledger_create(server);
    server_start_round(server, setup->hooks.next_round(setup->hooks.context));
    bots_fill(server);
    publish_info(server);
    return server;
}

void server_destroy(Server *server) {
    if (server == NULL) {
        return;
    }
    for (PeerId peer = 0; peer < server->transport->peer_capacity; peer++) {
        replica_destroy(&server->connections[peer].replica);
    }
    for (PlayerSlot slot = 0; slot < server->slot_count; slot++) {
        brain_destroy(server->seats[slot].brain);
        scene_builder_destroy(server->seats[slot].scene_builder);
    }
    rounds_release(server);
    ledger_destroy(server);
    void *const parts[] = {server->inputs,     server->connections,  server->seats,
                           server->departures, server->roster_order, server->ranking,
                           server->view,       server->scene,        server->send_order};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        free(parts[i]);
    }
    free(server);
}

void server_send(Server *server, const Connection *connection, Message *message) {
    const PackedMessage packed = message_pack(message);
    server->transport->send(server->transport, connection->peer, CHANNEL_RELIABLE, packed.bytes,
                            packed.size);
}

static void watch_for_idling(Server *server, Connection *connection, Input before, Input now) {
    const bool acts = now.stick_x != 0 || now.stick_y != 0 || (now.buttons & ~BUTTON_AIMING) != 0 ||
                      now.aim != before.aim;
    // Those who are down, or who wait for the start, have nothing to do.
    const bool could_act = !server->paused && !server->warms_up &&
                           world_vehicle(server->world, connection->slot) != NULL;
    const int32_t idle_s = server->setup.policy.idle_s;
    connection->idle_ticks = acts || idle_s == 0 ? 0 : connection->idle_ticks + could_act;
    if (idle_s == 0 || connection->idle_ticks < idle_s * TICKS_PER_S) {
        return;
    }
    connection->idle_ticks = 0;
    Seat *seat = &server->seats[connection->slot];
    if (!teams_are_locked_for(server, seat)) {
        seat->is_placed = false;
        seats_make_spectator(server, connection->slot);
        server_say(server, connection->slot,
                   "You were idle, so you are now spectating. Join again from the menu.");
    }
}

static void gather_inputs(Server *server) {
    const Tick tick = world_tick(server->world) + 1;
    for (PlayerSlot slot = 0; slot < server->slot_count; slot++) {
        const Seat *seat = &server->seats[slot];
        if (seat->connection != NULL) {
            InputBuffer *buffer = &seat->connection->inputs;
            const Input input = input_buffer_take(buffer, tick);
            server->stats.late_inputs +=
                buffer->missed_ticks > 0 && buffer->report.is_known && !server->paused;
            watch_for_idling(server, seat->connection, server->inputs[slot], input);
            server->inputs[slot] = input;
        } else if (seat->taken && !server->paused) {
            server->inputs[slot] = truce_restrain(server, slot, bots_play(server, slot));
        }
    }
}

static void play_tick(Server *server) {
    server->stats.ticks++;
    if (server->stats.ticks % (TICKS_PER_S / 2) == 0) {
        teams_balance(server);
    }
    gather_inputs(server);
    if (server->paused) {
        world_hold(server->world);
    } else {
        truce_step(server);
        ledger_count_tick(server);
        world_step(server->world, server->inputs);
    }
    visibility_update(server->visibility);
    reliable_updates_send(server);
    replication_step(server);
    rounds_update(server);
}

void server_tick(Server *server, int64_t now_us) {
    server->now_us = now_us;
    server->tick_began_us = server->setup.stopwatch_us ? server->setup.stopwatch_us() : 0;
    publish_info(server);
    connections_receive(server);
    bots_fill(server);
    if (server->stats.people > 0) {
        play_tick(server);
    }
    connections_update(server);
    server->transport->flush(server->transport);
}

void server_note_tick_cost(Server *server, int64_t cost_us) {
    server->tick_costs_us[server->stats.ticks % 2] =
        (uint32_t)(cost_us < INT32_MAX ? cost_us : INT32_MAX);
}

bool server_is_asleep(const Server *server) {
    return server->connection_count == 0;
}
