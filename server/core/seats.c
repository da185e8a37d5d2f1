#include "server/core/seats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/clock.h"
#include "server/core/colors.h"
#include "server/core/ledger.h"
#include "server/core/reliable_updates.h"
#include "server/core/teams.h"

// Someone who comes back within the first keeps their score and team, and within the second their
// wins. With the teams locked, the second goes for all three.
enum { RETURN_WITHIN_S = 60, SAME_EVENING_S = 4 * 3600 };

PlayerSlot seats_find_free(const Server *server) {
    for (int32_t slot = 0; slot < server->setup.max_players; slot++) {
        if (!server->seats[slot].taken) {
            return (PlayerSlot)slot;
        }
    }
    return NO_INDEX;
}

// N if `name` is "STEM (N)", and otherwise 0.
static unsigned long number_in_name(const char *name, const char *stem) {
    const size_t length = strlen(stem);
    if (strncmp(name, stem, length) != 0 || strncmp(name + length, " (", 2) != 0) {
        return 0;
    }
    char *end = NULL;
    const unsigned long number = strtoul(name + length + 2, &end, 10);
    return strcmp(end, ")") == 0 ? number : 0;
}

// The second Pilot is "Pilot (2)". It takes one pass, since thousands may share a name.
static void make_name_unique(const Server *server, PlayerInfo *info) {
    if (info->name[0] == '\0') {
        text_copy(info->name, sizeof info->name, "Player");
    }
    char stem[NAME_BYTES - 10];
    text_copy(stem, sizeof stem, info->name);
    bool name_is_taken = false;
    bool number_is_taken[MAX_PLAYERS + 2] = {false};
    for (PlayerSlot slot = 0; slot < server->slot_count; slot++) {
        const char *other = server->seats[slot].taken ? server->seats[slot].info.name : "";
        const unsigned long number = number_in_name(other, stem);
        name_is_taken |= strcmp(other, info->name) == 0;
        number_is_taken[number < COUNT_OF(number_is_taken) ? number : 0] = true;
    }
    uint16_t number = 2;
    while (number_is_taken[number]) {
        number++;
    }
    if (name_is_taken) {
        snprintf(info->name, sizeof info->name, "%s (%u)", stem, number);
    }
}

static void restore_departure(Server *server, Seat *seat, const Departure *departure) {
    const int64_t away_s = (server->now_us - departure->left_us) / US_PER_S;
    seat->is_placed = departure->is_placed;
    seat->wins = departure->wins;
    const bool is_locked = teams_are_locked_for(server, seat);
    if (is_locked) {
        seat->info.spectator = departure->spectator;
    }
    if (is_locked || away_s < RETURN_WITHIN_S) {
        seat->standing = departure->standing;
    }
    if (is_locked || away_s < RETURN_WITHIN_S || seat->is_placed) {
        seat->wanted_team = departure->team;
    }
    seat->is_placed &= seat->info.spectator == departure->spectator;
}

static bool is_remembered(const Server *server, const Departure *departure) {
    return departure->left_us != 0 &&
           (server->now_us - departure->left_us) / US_PER_S < SAME_EVENING_S;
}

static void recall_departure(Server *server, Seat *seat) {
    for (int32_t i = 0; i < server->setup.max_players; i++) {
        Departure *departure = &server->departures[i];
        if (is_remembered(server, departure) &&
            memcmp(&departure->key, &seat->info.key, sizeof departure->key) == 0) {
            restore_departure(server, seat, departure);
            *departure = (Departure){0};
        }
    }
}

// A free place, or else the oldest, sparing those whom a command had placed.
static Departure *place_for_departure(const Server *server) {
    Departure *chosen = server->departures;
    for (Departure *other = chosen; other < server->departures + server->slot_count; other++) {
        if (!is_remembered(server, other)) {
            return other;
        }
        if (other->is_placed != chosen->is_placed ? chosen->is_placed
                                                  : other->left_us < chosen->left_us) {
            chosen = other;
        }
    }
    return chosen;
}

static void note_passage(const Server *server, const PlayerInfo *player, Passage passage) {
    const ServerHooks *hooks = &server->setup.hooks;
    if (hooks->passed != NULL) {
        hooks->passed(hooks->context, player, passage);
    }
}

PlayerSlot seats_occupy(Server *server, const PlayerInfo *info, Connection *connection) {
    const PlayerSlot slot = seats_find_free(server);
    Seat *seat = &server->seats[slot];
    *seat = (Seat){.connection = connection, .info = *info, .revision = seat->revision};
    seat->info.slot = slot;
    seat->info.id = ++server->last_player_id;
    seat->info.pick = NO_CARD;
    make_name_unique(server, &seat->info);
    colors_assign(server, slot);
    seat->taken = true;
    if (connection != NULL && !info->guest) {
        recall_departure(server, seat);
    }
    ServerStats *stats = &server->stats;
    stats->people += connection != NULL;
    stats->bots += connection == NULL;
    stats->spectators += seat->info.spectator;
    stats->peak_players = max_uint(stats->peak_players, stats->people + stats->bots);
    reliable_updates_note_roster_change(server, slot);
    return slot;
}

void seats_announce(Server *server, PlayerSlot slot) {
    PlayerInfo info;
    server_player(server, slot, &info);
    server->stats.joins++;
    log_write(&server->setup.log, LOG_INFO, "player %u \"%s\" joined from %s%s", info.id, info.name,
              address_text(info.address).text, info.guest ? " as a guest" : "");
    note_passage(server, &info, PASSAGE_JOINED);
}

void seats_report_score(Server *server, PlayerSlot slot) {
    const ServerHooks *hooks = &server->setup.hooks;
    Seat *seat = &server->seats[slot];
    PlayerInfo info;
    if (!world_has_player(server->world, slot) || !server_player(server, slot, &info)) {
        return;
    }
    const uint32_t points = info.score - seat->reported_score;
    const uint32_t deaths = info.deaths - seat->reported_deaths;
    seat->reported_score = info.score;
    seat->reported_deaths = info.deaths;
    if (hooks->scored != NULL && !server->warms_up && (points > 0 || deaths > 0)) {
        hooks->scored(hooks->context, &info, points, deaths);
    }
}

void seats_enter_world(Server *server, PlayerSlot slot) {
    Seat *seat = &server->seats[slot];
    if (seat->info.spectator || world_has_player(server->world, slot)) {
        return;
    }
    world_add_player(server->world, slot, seat->wanted_team);
    if (seat->standing.round == server->stats.rounds) {
        world_restore_player(server->world, slot, &seat->standing.record);
        ledger_note_return(server, seat->standing.ledger_row);
    }
    const OwnStatus *status = world_player(server->world, slot);
    seat->reported_score = status->score;
    seat->reported_deaths = status->deaths;
    if (mode_has_teams(server->arena.traits)) {
        seat->wanted_team = (Team)status->team;
    } else if (!seat->is_placed && !server->setup.policy.lock_teams) {
        seat->wanted_team = TEAM_NONE;
    }
    if (seat->connection != NULL) {
        seat->connection->replica.viewer.self = slot;
        seat->connection->idle_ticks = 0;
    }
    // Most rounds start with the same teams, and then nobody needs the roster again.
    if (seat->info.team != status->team) {
        seat->info.team = (Team)status->team;
        reliable_updates_note_roster_change(server, slot);
    }
}

static void leave_world(Server *server, PlayerSlot slot) {
    Seat *seat = &server->seats[slot];
    if (!world_has_player(server->world, slot)) {
        return;
    }
    seats_report_score(server, slot);
    seat->standing = (Standing){server->stats.rounds, world_record_player(server->world, slot),
                                ledger_note_leaver(server, slot)};
    world_remove_player(server->world, slot);
    if (seat->connection != NULL) {
        seat->connection->replica.viewer.self = NO_INDEX;
    }
}

void seats_vacate(Server *server, PlayerSlot slot, Reason reason) {
    Seat *seat = &server->seats[slot];
    const bool is_person = seat->connection != NULL;
    PlayerInfo info;
    server_player(server, slot, &info);
    leave_world(server, slot);
    if (is_person && !info.guest) {
        *place_for_departure(server) = (Departure){.key = info.key,
                                                   .left_us = server->now_us,
                                                   .standing = seat->standing,
                                                   .wins = seat->wins,
                                                   .team = seat->wanted_team,
                                                   .spectator = info.spectator,
                                                   .is_placed = seat->is_placed};
    }
    server->stats.people -= is_person;
    server->stats.bots -= !is_person;
    server->stats.spectators -= info.spectator;
    brain_destroy(seat->brain);
    scene_builder_destroy(seat->scene_builder);
    *seat = (Seat){.revision = seat->revision};
    reliable_updates_note_roster_change(server, slot);
    if (is_person) {
        log_write(&server->setup.log, LOG_INFO, "player %u \"%s\" left: %s", info.id, info.name,
                  reason_name(reason));
        note_passage(server, &info, PASSAGE_LEFT);
    }
}

static void set_spectator(Server *server, PlayerSlot slot, bool is_spectator) {
    bool *spectator = &server->seats[slot].info.spectator;
    server->stats.spectators += (uint32_t)is_spectator - (uint32_t)*spectator;
    *spectator = is_spectator;
    reliable_updates_note_roster_change(server, slot);
}

void seats_make_spectator(Server *server, PlayerSlot slot) {
    leave_world(server, slot);
    server->seats[slot].info.team = TEAM_NONE;
    set_spectator(server, slot, true);
}

void seats_move_to_team(Server *server, PlayerSlot slot, Team team) {
    Seat *seat = &server->seats[slot];
    if (seat->info.spectator) {
        set_spectator(server, slot, false);
    }
    seat->wanted_team = team;
    // A change of rules leaves them in the world while they load.
    if (world_has_player(server->world, slot) || seat->connection->phase == CONNECTION_PLAYING) {
        leave_world(server, slot);
        seats_enter_world(server, slot);
    }
}
