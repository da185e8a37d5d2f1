// Commands that keep people out.
#include "server/admin/command.h"

#include <string.h>

#include "base/text.h"
#include "platform/clock.h"
#include "server/admin/person.h"
#include "server/host/community.h"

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

// An address or a whole key is never taken for a name, so a player cannot hide behind one.
static bool take_address_or_key(const char **cursor, Ban *ban) {
    const Word first = words_next(cursor);
    *ban = (Ban){0};
    ban->has_key = key_parse(first.text, &ban->key);
    ban->has_range = parse_range(first.text, &ban->range);
    return ban->has_key || ban->has_range;
}

static ExitCode look_at_ban(Command *command) {
    const char *cursor = command->cursor;
    if (!check_is_no_bad_range(words_next(&cursor).text, &command->error)) {
        return EXIT_BAD_USAGE;
    }
    cursor = command->cursor;
    command->is_prepared = take_address_or_key(&cursor, &(Ban){0});
    return command->is_prepared ? EXIT_OK : person_look_for(command);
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
    return command_reply(command, "%s%s, %s%s%s", verb, ban_label(ban).text,
                         term_text(ban->term, now_us).text, ban->reason[0] != '\0' ? ": " : "",
                         ban->reason);
}

static void list_others_removed(Command *command, const Ban *ban) {
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(command->host, &slot, &player);) {
        if (community_ban_removes(ban, &player) && player.id != command->person.id) {
            command_reply(command, "the ban removes %s (#%u)", player.name, player.id);
        }
    }
}

static ExitCode run_ban(Command *command) {
    Host *host = command->host;
    const char *cursor = command->arguments;
    Ban ban;
    if (take_address_or_key(&cursor, &ban)) {
        command->cursor = cursor;
    } else {
        ban = community_ban_of(&command->person.visit);
    }
    int64_t seconds = 0;
    if (!command_take_term(command, &seconds)) {
        return EXIT_BAD_USAGE;
    }
    text_clean(ban.reason, sizeof ban.reason, words_rest(&command->cursor).text, sizeof ban.reason);
    ban_start(&ban, seconds, host->now_us);
    if (!community_ban(host, &ban, &command->error)) {
        return EXIT_FAILED;
    }
    reply_with_ban(command, "banned ", &ban, host->now_us);
    if (command->person.visit.has_address && !ban.has_range) {
        command_reply(command,
                      "their address is not banned, since everyone on this machine has it");
    }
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
    json_t *rows = command_json_list(command, "bans");
    for (uint32_t i = 0; i < bans.count; i++) {
        const Ban *ban = &bans.items[i];
        const KeyText key = key_text(&ban->key);
        const AddressText range = address_range_text(ban->range);
        reply_with_ban(command, "", ban, now_us);
        command_json_row(rows, "{ss ss? ss? ss so}", "name", ban->name, "key",
                         ban->has_key ? key.text : NULL, "address",
                         ban->has_range ? range.text : NULL, "reason", ban->reason,
                         "expires_unix_s", command_json_expiry(ban->term));
    }
    ban_list_destroy(&bans);
    return EXIT_OK;
}

const CommandSpec ban_commands[] = {
    {"ban", "PLAYER|ADDR|KEY [TERM] [REASON]",
     "Keep them out, by default for ever. ADDR may be a range.", person_recall, run_ban,
     COMMAND_LOGGED | COMMAND_SAVED | COMMAND_READS_DISK, .look = look_at_ban},
    {"unban", "NAME|ADDR|KEY", "Lift every ban that matches.", .prepare = prepare_unban,
     .flags = COMMAND_LOGGED | COMMAND_SAVED},
    {"bans", "", "List the bans in force.", .prepare = prepare_bans, .flags = COMMAND_BARE},
    {0},
};
