// What the program around the server may ask of it and learn from it, between ticks.
#include "server/core/server.h"

#include <string.h>

#include "platform/clock.h"
#include "server/core/bots.h"
#include "server/core/connections.h"

void server_set_policy(Server *server, const ServerPolicy *policy) {
    const bool changes_skill = policy->bot_skill != server->setup.policy.bot_skill;
    server->setup.policy = *policy;
    auth_stretch_password(&server->password_key, policy->password, &server->transport->server_key);
    if (changes_skill) {
        bots_dismiss(server);
    }
    bots_fill(server);
}

void server_set_paused(Server *server, bool paused) {
    server->paused = paused;
}

void server_take_password_key(Server *server, const PasswordKey *key) {
    server->password_key = *key;
}

void server_show_vote(Server *server, const Vote *vote) {
    server->vote = *vote;
    server->vote_ends_us = server->now_us + (int64_t)vote->left_ms * US_PER_MS;
    server->vote_revision++;
    for (PlayerSlot slot = 0; slot < server->slot_count && !vote->is_open; slot++) {
        server->seats[slot].info.answer = ANSWER_NONE;
    }
}

void server_set_answer(Server *server, PlayerSlot slot, VoteAnswer answer) {
    server->seats[slot].info.answer = answer;
    server->vote_revision++;
}

bool server_is_warming_up(const Server *server) {
    return server->warms_up;
}

void server_offer_cards(Server *server, const Card *cards, uint32_t count) {
    memcpy(server->cards, cards, count * sizeof *cards);
    server_show_ballot(server, &(Ballot){.card_count = count});
}

void server_show_ballot(Server *server, const Ballot *ballot) {
    server->ballot_revision += memcmp(&server->ballot, ballot, sizeof *ballot) != 0;
    server->ballot = *ballot;
}

const Ballot *server_ballot(const Server *server) {
    return &server->ballot;
}

const Card *server_card(const Server *server, uint32_t place) {
    return &server->cards[place];
}

void server_kick(Server *server, PlayerSlot slot, Reason reason, const char *detail) {
    Connection *connection = server->seats[slot].connection;
    if (connection != NULL && connection->kick_reason == REASON_NONE) {
        connection->kick_reason = reason;
        connections_say_farewell(server, connection, detail);
    }
}

void server_close_all(Server *server, Reason reason) {
    for (PeerId peer = 0; peer < server->transport->peer_capacity; peer++) {
        if (server->connections[peer].phase != CONNECTION_UNUSED) {
            connections_close(server, &server->connections[peer], reason, "");
        }
    }
    server->transport->flush(server->transport);
}

bool server_player(const Server *server, PlayerSlot slot, PlayerInfo *info) {
    if (slot >= server->setup.max_players || !server->seats[slot].taken) {
        return false;
    }
    const Seat *seat = &server->seats[slot];
    *info = seat->info;
    info->ping_ms = seat->connection ? (uint32_t)seat->connection->replica.ping_ms : 0;
    info->loss_share = seat->connection ? seat->connection->inputs.loss.share : 0;
    if (world_has_player(server->world, slot)) {
        const OwnStatus *status = world_player(server->world, slot);
        info->score = status->score;
        info->deaths = status->deaths;
    }
    return true;
}

uint8_t server_player_color(const Server *server, PlayerSlot slot) {
    return server->seats[slot].color;
}

const Arena *server_arena(const Server *server) {
    return &server->arena;
}

const World *server_world(const Server *server) {
    return server->world;
}

ServerStats server_stats(const Server *server) {
    const WorldTotals totals = world_totals(server->world);
    ServerStats stats = server->stats;
    stats.kills += totals.kills;
    stats.refused_spawns += totals.refused_spawns;
    return stats;
}
