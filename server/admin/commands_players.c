// Commands about people: who is here, who may stay, and who has done best.
#include "server/admin/command.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/duration.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/clock.h"
#include "server/host/player_search.h"
#include "server/host/status.h"

enum { TOP_USUAL = 10, TOP_MOST = 1000, LONGEST_BAN_S = 10 * 365 * 86400 };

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
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(command->host, &slot, &player);) {
        const bool is_connected = player_is_connected(&player);
        char role[SHORT_TEXT_BYTES];
        snprintf(role, sizeof role, "%s%s%s", role_name(&player), player.guest ? ",guest" : "",
                 player.muted ? ",muted" : "");
        command_reply(command, "%5u %6u %6u %5u %-4s %-21s %-*s %-*.*s %s", player.id, player.score,
                      player.deaths, player.ping_ms, status_team_name(mode, player.team), role,
                      address_width, is_connected ? address_text(player.address).text : "-",
                      KEY_SHOWN_DIGITS, KEY_SHOWN_DIGITS,
                      is_connected ? key_text(&player.key).text : "-", player.name);
    }
    return EXIT_OK;
}

static ExitCode take_person(Command *command, PlayerInfo *player) {
    if (words_ended(command->cursor)) {
        return command_misused(command);
    }
    if (!player_search(command->host, &command->cursor, player, &command->error)) {
        return EXIT_FAILED;
    }
    if (!player_is_connected(player)) {
        error_set(&command->error, "%s is the server's own; the bots command sets how many play",
                  player->name);
        return EXIT_FAILED;
    }
    return EXIT_OK;
}

static ExitCode set_muted(Command *command, bool may_mute) {
    PlayerInfo player = {0};
    const ExitCode code = take_person(command, &player);
    if (code != EXIT_OK) {
        return code;
    }
    bool muted = may_mute;
    if (!command_take_switch(command, &muted) || (muted && !may_mute)) {
        return command_misused(command);
    }
    server_set_muted(command->host->server, player.slot, muted);
    return command_reply(command, "%s %s (#%u)", muted ? "muted" : "unmuted", player.name,
                         player.id);
}

static ExitCode run_mute(Command *command) {
    return set_muted(command, true);
}

static ExitCode run_unmute(Command *command) {
    return set_muted(command, false);
}

static ExitCode run_kick(Command *command) {
    PlayerInfo player = {0};
    const ExitCode code = take_person(command, &player);
    if (code != EXIT_OK) {
        return code;
    }
    char reason[CHAT_BYTES];
    text_clean(reason, sizeof reason, words_rest(&command->cursor).text, CHAT_MAX_CHARACTERS);
    server_kick(command->host->server, player.slot, REASON_KICKED, reason);
    return command_reply(command, "kicked %s (#%u)", player.name, player.id);
}

// "localhost" may be a player's name.
static bool parse_range(const char *text, AddressRange *range) {
    return strpbrk(text, ".:") != NULL && address_range_parse(text, range);
}

// A mistyped range is more likely than a player who is named like one, and has an id anyway.
static bool check_is_no_bad_range(const char *text, Error *error) {
    char host[ADDRESS_TEXT_BYTES];
    const size_t length = strcspn(text, "/");
    snprintf(host, sizeof host, "%.*s", (int)length, text);
    const bool is_numbers = strspn(text, "0123456789.") == length && strchr(host, '.') != NULL;
    AddressRange range;
    if (text[length] != '/' || parse_range(text, &range) ||
        !(is_numbers || parse_range(host, &range))) {
        return true;
    }
    return error_set(error,
                     "'%.80s' is not a range of addresses: write a whole address, a slash, and 0 "
                     "to 32 for IPv4 or 0 to 128 for IPv6, as in 10.0.0.0/8",
                     text);
}

// An address or a key is never taken for a name, so a player cannot hide behind one.
static ExitCode take_ban_target(Command *command, Ban *ban) {
    const char *after = command->cursor;
    const Word first = words_next(&after);
    if (!check_is_no_bad_range(first.text, &command->error)) {
        return EXIT_BAD_USAGE;
    }
    ban->has_key = key_parse(first.text, &ban->key);
    ban->has_range = parse_range(first.text, &ban->range);
    if (ban->has_key || ban->has_range) {
        command->cursor = after;
        return EXIT_OK;
    }
    PlayerInfo player = {0};
    const ExitCode code = take_person(command, &player);
    *ban = (Ban){.has_key = true,
                 .key = player.key,
                 .has_range = true,
                 .range = address_range_of_group(player.address)};
    text_copy(ban->name, sizeof ban->name, player.name);
    return code;
}

// Leaves the cursor alone if the reason comes first. A number alone is minutes.
static bool take_term(Command *command, int64_t *seconds) {
    const char *after = command->cursor;
    const Word word = words_next(&after);
    *seconds = BAN_FOR_EVER;
    if (!isdigit((unsigned char)word.text[word.text[0] == '-'])) {
        command->cursor = text_matches(word.text, "forever") ? after : command->cursor;
        return true;
    }
    // "2 hours" would otherwise be two minutes, for the reason "hours".
    const bool has_unit = isalpha((unsigned char)word.text[strlen(word.text) - 1]);
    double minutes = 0;
    if ((has_unit || words_ended(after)) && duration_parse(word.text, 60, &minutes) &&
        minutes * 60 >= 0.5 && minutes * 60 <= LONGEST_BAN_S) {
        *seconds = llround(minutes * 60);
        command->cursor = after;
        return true;
    }
    return error_set(&command->error,
                     "the term must be like 30s, 10m, 2h or 7d, up to ten years, or forever; not "
                     "'%.64s'",
                     word.text);
}

typedef struct {
    char text[NAME_BYTES + sizeof(AddressText) + 64];
} BanLabel;

static BanLabel ban_label(const Ban *ban) {
    BanLabel label;
    snprintf(label.text, sizeof label.text, "%s%s%s%.*s%s%s%s", ban->name,
             ban->name[0] != '\0' ? ", " : "", ban->has_key ? "key " : "",
             ban->has_key ? KEY_SHOWN_DIGITS : 0, key_text(&ban->key).text,
             ban->has_key && ban->has_range ? " and " : "", ban->has_range ? "address " : "",
             ban->has_range ? address_range_text(ban->range).text : "");
    return label;
}

static ExitCode reply_with_ban(Command *command, const char *verb, const Ban *ban, int64_t now_us) {
    char term[SHORT_TEXT_BYTES];
    ban_describe_term(ban, now_us, term, sizeof term);
    return command_reply(command, "%s%s, %s%s%s", verb, ban_label(ban).text, term,
                         ban->reason[0] != '\0' ? ": " : "", ban->reason);
}

static void list_others_removed(Command *command, const Ban *ban) {
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(command->host, &slot, &player);) {
        if (player_is_connected(&player) && ban_covers(ban, &player.key, player.address) &&
            strcmp(player.name, ban->name) != 0) {
            command_reply(command, "the ban removes %s (#%u)", player.name, player.id);
        }
    }
}

static ExitCode run_ban(Command *command) {
    Host *host = command->host;
    Ban ban = {0};
    const ExitCode code = take_ban_target(command, &ban);
    if (code != EXIT_OK) {
        return code;
    }
    int64_t seconds = 0;
    if (!take_term(command, &seconds)) {
        return EXIT_BAD_USAGE;
    }
    text_clean(ban.reason, sizeof ban.reason, words_rest(&command->cursor).text, sizeof ban.reason);
    ban_start(&ban, seconds, host->now_us);
    if (!host_ban(host, &ban, &command->error)) {
        return EXIT_FAILED;
    }
    reply_with_ban(command, "banned ", &ban, host->now_us);
    list_others_removed(command, &ban);
    return EXIT_OK;
}

static bool ban_is_named_by(const Ban *ban, const char *text) {
    const size_t length = strlen(text);
    AddressRange range;
    return text_matches(ban->name, text) ||
           (ban->has_range && parse_range(text, &range) &&
            address_range_equal(ban->range, range)) ||
           (ban->has_key && length >= KEY_SHOWN_DIGITS &&
            text_starts_match(key_text(&ban->key).text, text, length));
}

// Says so if another ban keeps out the same key or address.
static void reply_with_lifted(Command *command, const Ban *lifted, int64_t now_us) {
    command_reply(command, "unbanned %s", ban_label(lifted).text);
    Ban other;
    if (store_find_ban(command->host->setup.store, &lifted->key, lifted->range.first, now_us,
                       &other)) {
        reply_with_ban(command, "still banned: ", &other, now_us);
    }
}

static ExitCode prepare_unban(Command *command) {
    const Word wanted = words_rest(&command->cursor);
    if (wanted.text[0] == '\0') {
        return command_misused(command);
    }
    Store *store = command->host->setup.store;
    const int64_t now_us = clock_now_us();
    BanList bans = store_list_bans(store, now_us);
    uint32_t lifted = 0; // these move to the front of the list
    bool succeeded = true;
    for (uint32_t i = 0; i < bans.count && succeeded; i++) {
        if (ban_is_named_by(&bans.items[i], wanted.text)) {
            succeeded = store_remove_ban(store, bans.items[i].id, &command->error);
            bans.items[lifted] = bans.items[i];
            lifted += succeeded;
        }
    }
    for (uint32_t i = 0; i < lifted; i++) {
        reply_with_lifted(command, &bans.items[i], now_us);
    }
    if (succeeded && lifted == 0) {
        succeeded =
            check_is_no_bad_range(wanted.text, &command->error) &&
            error_set(&command->error, "no ban has the name, address or key '%.64s'", wanted.text);
    }
    ban_list_destroy(&bans);
    return succeeded ? EXIT_OK : EXIT_FAILED;
}

static ExitCode prepare_bans(Command *command) {
    const int64_t now_us = clock_now_us();
    BanList bans = store_list_bans(command->host->setup.store, now_us);
    if (bans.count == 0) {
        command_reply(command, "nobody is banned");
    }
    for (uint32_t i = 0; i < bans.count; i++) {
        reply_with_ban(command, "", &bans.items[i], now_us);
    }
    ban_list_destroy(&bans);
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
    for (uint32_t i = 0; was_read && i < count; i++) {
        command_reply(command, "%4u %8" PRId64 " %8" PRId64 " %s %s", i + 1, scores[i].points,
                      scores[i].deaths, key_text(&scores[i].key).text, scores[i].name);
    }
    free(scores);
    return was_read ? EXIT_OK : EXIT_FAILED;
}

const CommandSpec player_commands[] = {
    {"players", "", "List who is here.", .run = run_players, .flags = COMMAND_BARE},
    {"mute", "PLAYER [off]", "Hide their chat, and stop them calling votes.", .run = run_mute,
     .flags = COMMAND_LOGGED},
    {"unmute", "PLAYER", "Let them speak again.", .run = run_unmute, .flags = COMMAND_LOGGED},
    {"kick", "PLAYER [REASON]", "Disconnect them; they may come back.", .run = run_kick,
     .flags = COMMAND_LOGGED},
    {"ban", "PLAYER|ADDR|KEY [TERM] [REASON]",
     "Keep them out, by default for ever. ADDR may be a range.", .run = run_ban,
     .flags = COMMAND_LOGGED | COMMAND_SAVED},
    {"unban", "NAME|ADDR|KEY", "Lift every ban that matches.", .prepare = prepare_unban,
     .flags = COMMAND_LOGGED | COMMAND_SAVED},
    {"bans", "", "List the bans in force.", .prepare = prepare_bans, .flags = COMMAND_BARE},
    {"top", "[N]", "List the best lifetime scores.", .prepare = prepare_top,
     .flags = COMMAND_READS_DISK},
    {0},
};
