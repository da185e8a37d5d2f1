#include "server/core/teams.h"

#include "platform/clock.h"
#include "server/core/seats.h"

static const Rate role_change_rate = {3, 5 * US_PER_S};

bool teams_are_locked_for(const Server *server, const Seat *seat) {
    return server->setup.policy.lock_teams &&
           (mode_has_teams(server->arena.traits) || seat->is_placed);
}

static Team other_team(Team team) {
    return team == TEAM_BLUE ? TEAM_RED : TEAM_BLUE;
}

// A bot if there is one, or else the person who came last. NO_INDEX if commands have placed them
// all.
static PlayerSlot find_most_movable(const Server *server, Team team) {
    PlayerSlot found = NO_INDEX;
    for (PlayerSlot slot = 0; slot < server->slot_count; slot++) {
        if (world_has_player(server->world, slot) && !server->seats[slot].is_placed &&
            world_player(server->world, slot)->team == team) {
            if (server->seats[slot].connection == NULL) {
                return slot;
            }
            found = found == NO_INDEX || server->seats[slot].info.id > server->seats[found].info.id
                        ? slot
                        : found;
        }
    }
    return found;
}

static bool has_room_on(const Server *server, Team team, bool leaves_other_team) {
    const PlayerSlot movable = find_most_movable(server, team);
    return world_team_size(server->world, team) == 0 ||
           (movable != NO_INDEX && server->seats[movable].connection == NULL) ||
           world_team_size(server->world, team) + leaves_other_team <=
               world_team_size(server->world, other_team(team));
}

// TEAM_NONE leaves the choice to the world.
static Team team_of_role(const Server *server, Role role) {
    if (!mode_has_teams(server->arena.traits) || (role != ROLE_BLUE && role != ROLE_RED)) {
        return TEAM_NONE;
    }
    return role == ROLE_BLUE ? TEAM_BLUE : TEAM_RED;
}

static bool is_a_change(const Server *server, const Seat *seat, Role role) {
    const Team team = team_of_role(server, role);
    return seat->info.spectator != (role == ROLE_SPECTATOR) ||
           (team != TEAM_NONE && team != seat->wanted_team);
}

static void take_role(Server *server, PlayerSlot slot, Role role) {
    if (role == ROLE_SPECTATOR) {
        seats_make_spectator(server, slot);
    } else {
        seats_move_to_team(server, slot, team_of_role(server, role));
    }
}

void teams_request_role(Server *server, Connection *connection, Role role) {
    const PlayerSlot slot = connection->slot;
    Seat *seat = &server->seats[slot];
    const Team team = team_of_role(server, role);
    if (!is_a_change(server, seat, role)) {
        return;
    }
    if (teams_are_locked_for(server, seat)) {
        server_say(server, slot, "The teams are locked: ask the host or a moderator.");
    } else if (team != TEAM_NONE && !has_room_on(server, team, !seat->info.spectator)) {
        server_say(server, slot, "That team would be too large.");
    } else if (!rate_limit_take(&connection->role_changes, role_change_rate, server->now_us)) {
        server_say(server, slot, "Wait a moment before you change sides again.");
    } else {
        seat->is_placed = false;
        take_role(server, slot, role);
    }
}

void server_place(Server *server, PlayerSlot slot, Role role) {
    Seat *seat = &server->seats[slot];
    seat->is_placed = role != ROLE_PLAYER;
    if (is_a_change(server, seat, role)) {
        take_role(server, slot, role);
    }
}

void teams_seat_guest(Server *server, PlayerSlot guest, PlayerSlot key_holder) {
    static const Role roles[TEAM_COUNT] = {
        [TEAM_NONE] = ROLE_PLAYER, [TEAM_BLUE] = ROLE_BLUE, [TEAM_RED] = ROLE_RED};
    const Seat *holder = &server->seats[key_holder];
    if (teams_are_locked_for(server, holder)) {
        server_place(server, guest,
                     holder->info.spectator ? ROLE_SPECTATOR : roles[holder->wanted_team]);
    }
}

void teams_balance(Server *server) {
    const uint32_t blue = world_team_size(server->world, TEAM_BLUE);
    const uint32_t red = world_team_size(server->world, TEAM_RED);
    if (server->setup.policy.lock_teams || !mode_has_teams(server->arena.traits) ||
        max_uint(blue, red) - min_uint(blue, red) < 2) {
        return;
    }
    // Those still loading will even things out.
    if (blue + red < server->stats.people + server->stats.bots - server->stats.spectators &&
        max_uint(blue, red) * 2 <=
            server->stats.people + server->stats.bots - server->stats.spectators + 1) {
        return;
    }
    const Team larger = blue > red ? TEAM_BLUE : TEAM_RED;
    const PlayerSlot slot = find_most_movable(server, larger);
    if (slot != NO_INDEX) {
        seats_move_to_team(server, slot, other_team(larger));
        server_say(server, slot, "You were moved to even out the teams.");
    }
}
