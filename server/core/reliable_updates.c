#include "server/core/reliable_updates.h"

#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "platform/clock.h"
#include "server/core/honours.h"
#include "server/core/replication.h"

enum {
    PACED_BACKLOG_BYTES = 8 << 10, // nothing here is sent while more than this is unacknowledged
    ROSTER_EVERY_TICKS = 10,
    ROSTER_BATCHES_AT_ONCE = 16,
    PINGS_EVERY_S = 5,
    PLAYERS_PER_SLOWER_SECOND =
        300, // the top of a large game changes every second, and matters less
};

void reliable_updates_note_roster_change(Server *server, PlayerSlot slot) {
    PlayerSlot *order = server->roster_order;
    const size_t last = (size_t)server->setup.max_players - 1;
    size_t place = last;
    while (order[place] != slot) {
        place--;
    }
    memmove(&order[place], &order[place + 1], (last - place) * sizeof *order);
    order[last] = slot;
    server->seats[slot].revision = ++server->roster_revision;
}

static bool has_room(const Server *server, const Connection *connection) {
    return server->transport->backlog(server->transport, connection->peer) < PACED_BACKLOG_BYTES;
}

static void send_arena(Server *server, Connection *connection) {
    const Arena *arena = &server->arena;
    if (connection->announced_epoch != server->epoch && has_room(server, connection)) {
        Message message = {.kind = MESSAGE_ARENA,
                           .arena = {.epoch = server->epoch,
                                     .mode = arena->mode,
                                     .rules = arena->rules,
                                     .width = arena->map.width,
                                     .height = arena->map.height,
                                     .side_view = arena->map.side_view,
                                     .theme = arena->map.theme,
                                     .packed_bytes = server->packed_map.size,
                                     .warms_up = server->warms_up}};
        text_copy(message.arena.map_name, sizeof message.arena.map_name, arena->map.name);
        server_send(server, connection, &message);
        connection->announced_epoch = server->epoch;
        connection->map_bytes_sent = 0;
    }
    const uint32_t left = server->packed_map.size - connection->map_bytes_sent;
    if (connection->announced_epoch == server->epoch && left > 0 && has_room(server, connection)) {
        Message message = {.kind = MESSAGE_MAP_CHUNK,
                           .chunk = {.size = min_uint(left, MAP_CHUNK_BYTES)}};
        memcpy(message.chunk.bytes, server->packed_map.bytes + connection->map_bytes_sent,
               message.chunk.size);
        connection->map_bytes_sent += message.chunk.size;
        server_send(server, connection, &message);
    }
}

static RosterEntry roster_entry(const Server *server, PlayerSlot slot, bool is_for_moderator) {
    const Seat *seat = &server->seats[slot];
    RosterEntry entry = {.slot = slot,
                         .present = seat->taken,
                         .bot = seat->info.bot,
                         .spectator = seat->info.spectator};
    entry.team = seat->info.team;
    entry.color = seat->color;
    memcpy(entry.name, seat->info.name, sizeof entry.name);
    if (is_for_moderator) {
        entry.id = seat->info.id;
        entry.muted = seat->info.muted;
        entry.moderator = seat->info.moderator;
        entry.server_bot = seat->brain != NULL;
    }
    return entry;
}

// Where the changes that it has not been sent begin in the roster's order.
static uint32_t first_unsent(const Server *server, const Connection *connection) {
    uint32_t low = 0;
    for (uint32_t high = (uint32_t)server->setup.max_players; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (server->seats[server->roster_order[middle]].revision > connection->roster_revision) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static void send_roster(Server *server, Connection *connection) {
    for (int32_t batch = 0;
         batch < ROSTER_BATCHES_AT_ONCE && connection->roster_revision < server->roster_revision &&
         has_room(server, connection);
         batch++) {
        Message message = {.kind = MESSAGE_ROSTER};
        const uint32_t first = first_unsent(server, connection);
        message.roster.count = min_uint((uint32_t)server->setup.max_players - first, ROSTER_BATCH);
        for (uint32_t i = 0; i < message.roster.count; i++) {
            const PlayerSlot slot = server->roster_order[first + i];
            message.roster.entries[i] =
                roster_entry(server, slot, server->seats[connection->slot].info.moderator);
            connection->roster_revision = server->seats[slot].revision;
        }
        server_send(server, connection, &message);
    }
}

static ScoreRow score_row(const Server *server, PlayerSlot slot) {
    const OwnStatus *status = world_player(server->world, slot);
    const Connection *connection = server->seats[slot].connection;
    return (ScoreRow){slot, status->score, status->deaths,
                      connection ? (uint32_t)connection->replica.ping_ms : 0,
                      world_deeds(server->world, slot)->captures};
}

// Higher is better, and 0 is not playing.
static uint64_t merit(const World *world, PlayerSlot slot) {
    const OwnStatus *status = world_player(world, slot);
    return world_has_player(world, slot)
               ? ((uint64_t)status->score << 32) + UINT32_MAX - status->deaths
               : 0;
}

// An insertion sort, as little changes between calls.
static void rank_players(Server *server) {
    PlayerSlot *ranking = server->ranking;
    for (int32_t i = 1; i < server->setup.max_players; i++) {
        const PlayerSlot slot = ranking[i];
        const uint64_t own = merit(server->world, slot);
        int32_t place = i;
        for (; place > 0 && merit(server->world, ranking[place - 1]) < own; place--) {
            ranking[place] = ranking[place - 1];
        }
        ranking[place] = slot;
    }
    Scoreboard *top = &server->top;
    *top = (Scoreboard){.spectators = server->stats.spectators};
    for (int32_t i = 0; i < server->setup.max_players; i++) {
        const bool plays = world_has_player(server->world, ranking[i]);
        top->players += plays;
        server->seats[ranking[i]].rank = plays ? top->players : 0;
        if (plays && top->row_count < SCOREBOARD_ROWS) {
            top->rows[top->row_count++] = score_row(server, ranking[i]);
        }
    }
}

static uint64_t hash_without_pings(const Scoreboard *scores) {
    uint64_t hash = hash_add(hash_add(scores->players, scores->spectators), scores->own_rank);
    for (uint32_t i = 0; i <= scores->row_count; i++) {
        const ScoreRow *row = i < scores->row_count ? &scores->rows[i] : &scores->own;
        hash = hash_add(hash_add(hash, row->slot), (uint64_t)row->score << 32 | row->deaths);
    }
    return hash;
}

static void send_scores(Server *server, Connection *connection) {
    Message message = {.kind = MESSAGE_SCORES, .scores = server->top};
    if (world_has_player(server->world, connection->slot)) {
        message.scores.own_rank = server->seats[connection->slot].rank;
        message.scores.own = score_row(server, connection->slot);
    }
    const uint64_t hash = hash_without_pings(&message.scores);
    const bool is_moving = !server->paused && world_status(server->world)->phase == PHASE_PLAYING;
    const uint32_t slower_s = is_moving && connection->scores_hash != 0
                                  ? server->top.players / PLAYERS_PER_SLOWER_SECOND
                                  : 0;
    const int32_t wait_s = hash != connection->scores_hash ? (int32_t)slower_s : PINGS_EVERY_S - 1;
    if (connection->scores_age_s++ >= min_int(wait_s, PINGS_EVERY_S - 1) &&
        has_room(server, connection)) {
        connection->scores_hash = hash;
        connection->scores_age_s = 0;
        server_send(server, connection, &message);
    }
}

static void send_vote(Server *server, Connection *connection) {
    if (connection->vote_revision == server->vote_revision || !has_room(server, connection)) {
        return;
    }
    const int64_t left_us = server->vote_ends_us - server->now_us;
    Message message = {.kind = MESSAGE_VOTE, .vote = server->vote};
    message.vote.left_ms = left_us > 0 ? (uint32_t)(left_us / US_PER_MS) : 0;
    message.vote.own_answer = server->seats[connection->slot].info.answer;
    connection->vote_revision = server->vote_revision;
    server_send(server, connection, &message);
}

void reliable_updates_send(Server *server) {
    if (server->stats.ticks % ROSTER_EVERY_TICKS == 0) {
        rank_players(server);
    }
    for (PeerId peer = 0; peer < server->transport->peer_capacity; peer++) {
        Connection *connection = &server->connections[peer];
        if (connection->phase == CONNECTION_LOADING) {
            send_arena(server, connection);
        } else if (connection->phase == CONNECTION_PLAYING) {
            // These fall on the client's snapshot ticks, and so mostly share their datagrams.
            const uint32_t turn = replication_turn(server, connection->slot);
            if (turn % ROSTER_EVERY_TICKS == 0) {
                send_roster(server, connection);
                send_vote(server, connection);
            }
            if (server->results_reported && turn % ROSTER_EVERY_TICKS == 0 &&
                has_room(server, connection)) {
                honours_send(server, connection);
            }
            // A newcomer does not wait a second for the first scores.
            if (turn == 0 || (turn % ROSTER_EVERY_TICKS == 0 && connection->scores_hash == 0)) {
                send_scores(server, connection);
            }
        }
    }
}
