// Commands about people: who is here and on which side, who has been, and who has done best.
#include "server/admin/command.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "server/admin/person.h"
#include "server/host/player_search.h"
#include "server/host/status.h"

enum { TOP_USUAL = 10, TOP_MOST = 1000, SEEN_MOST = 50 };

static const char *role_name(const PlayerInfo *player) {
    if (player->bot) {
        return "bot";
    }
    return player->spectator ? "spectator" : "player";
}

// Wide enough for any IPv4 address, and for the IPv6 ones that are present.
static int address_column_width(const Host *host) {
    size_t width = strlen("255.255.255.255:65535");
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(host, &slot, &player);) {
        const size_t length = strlen(address_text(player.address).text);
        width = length > width ? length : width;
    }
    return (int)width;
}

// In each table the name comes last, since its width on screen is unknown.
static ExitCode run_players(Command *command) {
    const int address_width = address_column_width(command->host);
    command_reply(command, "%5s %6s %6s %5s %-4s %-21s %-*s %-*s %s", "id", "score", "deaths",
                  "ping", "team", "role", address_width, "address", KEY_SHOWN_DIGITS, "key",
                  "name");
    const Mode mode = server_arena(command->host->server)->mode;
    json_t *connections = command_json_list(command, "connections");
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(command->host, &slot, &player);) {
        const bool is_connected = player_is_connected(&player);
        char role[2 * SHORT_TEXT_BYTES];
        snprintf(role, sizeof role, "%s%s%s%s", role_name(&player), player.guest ? ",guest" : "",
                 player.muted ? ",muted" : "", player.moderator ? ",moderator" : "");
        command_reply(command, "%5u %6u %6u %5u %-4s %-21s %-*s %-*.*s %s", player.id, player.score,
                      player.deaths, player.ping_ms, status_team_name(mode, player.team), role,
                      address_width, is_connected ? address_text(player.address).text : "-",
                      KEY_SHOWN_DIGITS, KEY_SHOWN_DIGITS,
                      is_connected ? key_text(&player.key).text : "-", player.name);
        if (is_connected && connections != NULL) {
            command_json_row(connections, "{sI ss ss sb sb sb}", "id", (json_int_t)player.id, "key",
                             key_text(&player.key).text, "address",
                             address_text(player.address).text, "guest", player.guest, "muted",
                             player.muted, "moderator", player.moderator);
        }
    }
    command_add_status(command, "players");
    return EXIT_OK;
}

static ExitCode take_player(Command *command, PlayerInfo *player) {
    if (words_ended(command->cursor)) {
        return command_misused(command);
    }
    return player_search(command->host, &command->cursor, player, &command->error) == PLAYER_FOUND
               ? EXIT_OK
               : EXIT_FAILED;
}

static ExitCode run_team(Command *command) {
    static const char *const roles[] = {[ROLE_PLAYER] = "any",
                                        [ROLE_BLUE] = "blue",
                                        [ROLE_RED] = "red",
                                        [ROLE_SPECTATOR] = "spectator",
                                        NULL};
    // The last word is the team, so that a player named "Ace red" cannot stand in for Ace.
    Word name = words_rest(&(const char *){command->cursor});
    char *last_space = strrchr(name.text, ' ');
    int32_t role = 0;
    if (last_space == NULL) {
        return command_misused(command);
    }
    if (!words_choose(last_space + 1, "the team", roles, &role, &command->error)) {
        return EXIT_BAD_USAGE;
    }
    *last_space = '\0';
    const char *cursor = name.text;
    PlayerInfo player;
    if (player_search(command->host, &cursor, &player, &command->error) != PLAYER_FOUND) {
        return EXIT_FAILED;
    }
    if (!words_ended(cursor)) {
        return command_misused(command);
    }
    return host_place(command->host, &player, (Role)role, &command->error)
               ? command_reply(command, "moved %s (#%u) to %s", player.name, player.id,
                               role_place_name((Role)role))
               : EXIT_FAILED;
}

static ExitCode run_kick(Command *command) {
    PlayerInfo player = {0};
    ExitCode code = take_player(command, &player);
    code = code == EXIT_OK ? person_check_is_connected(command, &player) : code;
    if (code != EXIT_OK) {
        return code;
    }
    char reason[CHAT_BYTES];
    text_clean(reason, sizeof reason, words_rest(&command->cursor).text, CHAT_MAX_CHARACTERS);
    server_kick(command->host->server, player.slot, REASON_KICKED, reason);
    return command_reply(command, "kicked %s (#%u)", player.name, player.id);
}

// It reads one more than it shows, to tell whether there are others.
static ExitCode prepare_seen(Command *command) {
    const Word wanted = words_rest(&command->cursor);
    command->visit_count = SEEN_MOST + 1;
    command->visits = memory_alloc(command->visit_count, sizeof(Visit));
    if (!store_read_visits(command->host->setup.store, VISITS_LIKE, wanted.text, command->visits,
                           &command->visit_count, &command->error)) {
        error_prefix(&command->error, "cannot read who has been here: ");
        return EXIT_FAILED;
    }
    if (command->visit_count == 0 && wanted.text[0] != '\0') {
        error_set(&command->error, "nobody like '%.64s' has been seen", wanted.text);
        return EXIT_FAILED;
    }
    return EXIT_OK;
}

static bool is_here(const Host *host, const Visit *visit) {
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(host, &slot, &player);) {
        if (key_equal(&player.key, &visit->key) && strcmp(player.name, visit->name) == 0) {
            return true;
        }
    }
    return false;
}

static ExitCode run_seen(Command *command) {
    const Visit *end = command->visits + min_uint(command->visit_count, SEEN_MOST);
    int width = (int)strlen("255.255.255.255");
    for (const Visit *visit = command->visits; visit < end; visit++) {
        width = max_int(width, (int)strlen(address_host_text(visit->address).text));
    }
    json_t *rows = command_json_list(command, "seen");
    command_reply(command, "%-16s %-*s %-*s %s", "seen", width, "address", KEY_SHOWN_DIGITS, "key",
                  "name");
    for (const Visit *visit = command->visits; visit < end; visit++) {
        const bool here = is_here(command->host, visit);
        const AddressText address = address_host_text(visit->address);
        command_reply(command, "%-16s %-*s %s %s", here ? "here now" : person_seen_text(visit).text,
                      width, visit->has_address ? address.text : "-",
                      key_short_text(&visit->key).text, visit->name);
        command_json_row(rows, "{ss ss ss? sI sb}", "name", visit->name, "key",
                         key_text(&visit->key).text, "address",
                         visit->has_address ? address.text : NULL, "seen_unix_s",
                         (json_int_t)visit->seen_unix_s, "here", here);
    }
    if (command->visit_count > SEEN_MOST) {
        command_reply(command, "these are the latest %d; give more of a name for earlier ones",
                      SEEN_MOST);
    }
    return EXIT_OK;
}

static ExitCode prepare_top(Command *command) {
    const Word wanted = words_rest(&command->cursor);
    uint32_t count = TOP_USUAL;
    if (wanted.text[0] != '\0' && (!words_number(wanted.text, TOP_MOST, &count) || count == 0)) {
        error_set(&command->error, "top shows from 1 to %d players", TOP_MOST);
        return EXIT_BAD_USAGE;
    }
    Score *scores = memory_alloc(count, sizeof *scores);
    const bool was_read =
        store_read_top(command->host->setup.store, scores, &count, &command->error);
    if (was_read) {
        command_reply(command, "%4s %8s %8s %-*s %s", "rank", "points", "deaths",
                      KEY_TEXT_BYTES - 1, "key", "name");
    } else {
        error_prefix(&command->error, "cannot read the scores: ");
    }
    json_t *rows = command_json_list(command, "top");
    for (uint32_t i = 0; was_read && i < count; i++) {
        command_json_row(rows, "{ss ss sI sI}", "name", scores[i].name, "key",
                         key_text(&scores[i].key).text, "points", (json_int_t)scores[i].points,
                         "deaths", (json_int_t)scores[i].deaths);
        command_reply(command, "%4u %8" PRId64 " %8" PRId64 " %s %s", i + 1, scores[i].points,
                      scores[i].deaths, key_text(&scores[i].key).text, scores[i].name);
    }
    free(scores);
    return was_read ? EXIT_OK : EXIT_FAILED;
}

const CommandSpec player_commands[] = {
    {"players", "", "List who is here.", .run = run_players, .flags = COMMAND_BARE},
    {"seen", "[NAME]", "List who has been here, by part of a name, a key or an address.",
     prepare_seen, run_seen, .flags = COMMAND_READS_DISK},
    {"team", "PLAYER blue|red|spectator|any", "Move them; any lets them play on any side.",
     .run = run_team, .flags = COMMAND_LOGGED},
    {"kick", "PLAYER [REASON]", "Disconnect them; they may come back.", .run = run_kick,
     .flags = COMMAND_LOGGED},
    {"top", "[N]", "List the best lifetime scores.", .prepare = prepare_top,
     .flags = COMMAND_READS_DISK},
    {0},
};
