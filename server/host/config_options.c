// The table of settings, and the values in it that need a parser of their own.
#include "server/host/config.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "server/outreach/outreach.h"

#define DEFAULT_NAME "Sortie server"

bool map_choice_parse(const char *text, MapChoice *choice, Error *error) {
    *choice = (MapChoice){0};
    const size_t prefix = strcspn(text, ":");
    for (Mode mode = 0; mode < MODE_COUNT && text[prefix] == ':'; mode++) {
        if (strlen(mode_names[mode]) == prefix &&
            text_starts_match(text, mode_names[mode], prefix)) {
            choice->has_mode = true;
            choice->mode = mode;
        }
    }
    if (choice->has_mode) {
        text += prefix + 1 + strspn(text + prefix + 1, " ");
    }
    if (text[0] == '\0') {
        return error_set(error, "map needs a name or a file");
    }
    return text_copy(choice->map, sizeof choice->map, text) ||
           error_set(error, "map is too long; the limit is %d bytes", PATH_BYTES - 1);
}

static bool parse_map(void *field, const char *text, Error *error) {
    MapChoices *maps = field;
    if (maps->count == ROTATION_MAX_MAPS) {
        return error_set(error, "a rotation holds at most %d maps", ROTATION_MAX_MAPS);
    }
    if (maps->items == NULL) {
        maps->items = memory_alloc(ROTATION_MAX_MAPS, sizeof *maps->items);
    }
    const bool parsed = map_choice_parse(text, &maps->items[maps->count], error);
    maps->count += parsed;
    return parsed;
}

static bool parse_shown_text(const char *name, char *out, size_t capacity, size_t max_characters,
                             const char *text, Error *error) {
    char whole[2 * CHAT_BYTES];
    char cut[CHAT_BYTES];
    text_clean(whole, sizeof whole, text, SIZE_MAX);
    text_clean(cut, capacity, text, max_characters);
    if (strcmp(whole, cut) != 0) {
        return error_set(error, "%s is too long; the limit is %zu characters and %zu bytes", name,
                         max_characters, capacity - 1);
    }
    return text_copy(out, capacity, cut);
}

static bool parse_name(void *field, const char *text, Error *error) {
    const char *name = field;
    return parse_shown_text("name", field, SERVER_NAME_BYTES, SERVER_NAME_MAX_CHARACTERS, text,
                            error) &&
           (name[0] != '\0' || text_copy(field, SERVER_NAME_BYTES, DEFAULT_NAME));
}

static bool parse_motd(void *field, const char *text, Error *error) {
    return parse_shown_text("motd", field, CHAT_BYTES, CHAT_MAX_CHARACTERS, text, error);
}

static bool parse_bind(void *field, const char *text, Error *error) {
    if (text[0] != '\0' &&
        (strlen(text) >= ADDRESS_TEXT_BYTES || !address_parse_host(text, &(Address){0}))) {
        return error_set(error, "bind must be an IPv4 or IPv6 address such as 0.0.0.0, not '%.80s'",
                         text);
    }
    return text_copy(field, ADDRESS_TEXT_BYTES, text);
}

static bool read_whole_number(const char *text, uint64_t max, uint64_t *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)text[0]) && *end == '\0' && errno == 0 && *number <= max &&
           strlen(text) < SHORT_TEXT_BYTES;
}

static bool parse_tcp_address(const char *name, const char *example, char *field, const char *text,
                              Error *error) {
    text = text_matches(text, "off") ? "" : text;
    Address address;
    if (text[0] != '\0' && !address_parse_listening(text, &address)) {
        return error_set(error, "%s must be ADDR:PORT, such as %s, not '%.80s'", name, example,
                         text);
    }
    return text_copy(field, ADDRESS_TEXT_BYTES, text);
}

static bool parse_http(void *field, const char *text, Error *error) {
    return parse_tcp_address("http", "127.0.0.1:7461", field, text, error);
}

static bool parse_web(void *field, const char *text, Error *error) {
    return parse_tcp_address("web", "0.0.0.0:7480", field, text, error);
}

// One address stands for itself alone, not for its /64 as in a ban.
static bool read_proxy(const char *text, AddressRange *range) {
    *range = (AddressRange){.prefix_bits = 128};
    return strlen(text) < ADDRESS_TEXT_BYTES &&
           (strchr(text, '/') != NULL ? address_range_parse(text, range)
                                      : address_parse_host(text, &range->first));
}

static bool parse_web_proxy(void *field, const char *text, Error *error) {
    if (text[0] != '\0' && !read_proxy(text, &(AddressRange){0})) {
        return error_set(error,
                         "web-proxy must be one address or range, such as 127.0.0.1 or "
                         "10.0.0.0/24, not '%.80s'",
                         text);
    }
    return text_copy(field, ADDRESS_TEXT_BYTES, text);
}

bool config_web_setup(const Config *config, WebSetup *setup) {
    *setup = (WebSetup){.takes_any_port = config->child,
                        .root = config->web_root,
                        .limits = web_limits(config->policy.max_per_address)};
    setup->has_proxy = read_proxy(config->web_proxy, &setup->proxy);
    return address_parse_listening(config->web, &setup->address);
}

bool config_http_address(const Config *config, Address *address) {
    return address_parse_listening(config->http, address);
}

static bool parse_directory_key(void *field, const char *text, Error *error) {
    *(Fingerprint *)field = (Fingerprint){0};
    return text[0] == '\0' || fingerprint_parse(text, field, error);
}

static bool parse_seed(void *field, const char *text, Error *error) {
    uint64_t seed = 0;
    if (text[0] != '\0' && !read_whole_number(text, UINT64_MAX, &seed)) {
        return error_set(error, "seed must be a whole number from 0 to 2^64 - 1, not '%.80s'",
                         text);
    }
    return text_copy(field, SHORT_TEXT_BYTES, text);
}

uint64_t config_seed(const Config *config) {
    uint64_t seed = 0;
    if (!read_whole_number(config->seed, UINT64_MAX, &seed)) {
        auth_random(&seed, sizeof seed);
    }
    return seed;
}

static bool parse_rule(void *field, const char *text, Error *error) {
    return rules_choose_assignment(field, text, error);
}

#define FIELD(field) OPTION_FIELD(Config, field)

static const OptionSpec options[] = {
    // These may change while the server runs.
    {"name", OPTION_CUSTOM, FIELD(policy.name), .parse = parse_name, .value_name = "TEXT",
     .default_text = DEFAULT_NAME, .help = "The name that players see."},
    {"password", OPTION_TEXT, FIELD(policy.password), .value_name = "TEXT",
     .help = "Needed to join; empty for none. It may also come from SORTIE_PASSWORD."},
    {"motd", OPTION_CUSTOM, FIELD(policy.motd), .parse = parse_motd, .value_name = "TEXT",
     .help = "The message of the day, which greets each player."},
    {"mode", OPTION_ENUM, FIELD(mode), .choices = mode_names, .default_text = "coop",
     .value_name = "MODE", .help = "The game to play, on maps that name no mode of their own."},
    {"map", OPTION_CUSTOM, FIELD(maps), .parse = parse_map, .value_name = "[MODE:]MAP",
     .help = "A built-in name, a Tiled file, random or random:WxH. Repeat it for a rotation. With "
             "none, the built-in maps that suit the mode take turns."},
    {"bots", OPTION_INT, FIELD(policy.bots), .max = MAX_PLAYERS, .default_text = "0",
     .value_name = "N",
     .help = "Bots fill the match to this many players, and give way to people."},
    {"bot-skill", OPTION_ENUM, FIELD(policy.bot_skill), .choices = bot_skill_names,
     .default_text = "normal", .value_name = "SKILL", .help = "How well the bots play."},
    {"max-per-address", OPTION_INT, FIELD(policy.max_per_address), .min = 1, .max = MAX_PLAYERS,
     .default_text = "16", .value_name = "N",
     .help = "Connections from one address. Loopback is exempt; raise it for a remote load test."},
    {"idle-timeout", OPTION_INT, FIELD(policy.idle_s), .max = 86400, .default_text = "120",
     .value_name = "SECONDS", .help = "A player idle this long becomes a spectator; 0 for never."},
    {"votes", OPTION_BOOL, FIELD(votes), .default_text = "yes",
     .help = "Players may vote on the map, the mode and kicks, unless you give --votes=no."},
    {"lock-teams", OPTION_BOOL, FIELD(policy.lock_teams), .default_text = "no",
     .help = "Only commands and moderators change teams."},
    {"allowed-only", OPTION_BOOL, FIELD(allowed_only), .default_text = "no",
     .help = "Let in only moderators, and the keys that the allow command has listed."},

    // From here on, a change needs a restart.
    {"max-players", OPTION_INT, FIELD(max_players), .min = 1, .max = MAX_PLAYERS,
     .default_text = "32", .value_name = "N", .help = "Slots for people, spectators and bots."},
    {"bind", OPTION_CUSTOM, FIELD(bind), .parse = parse_bind, .value_name = "ADDR",
     .help = "The address to listen on. By default all of them, IPv4 and IPv6; 0.0.0.0 is all of "
             "IPv4's."},
    {"port", OPTION_INT, FIELD(port), .max = UINT16_MAX, .default_text = "7460", .value_name = "N",
     .help = "The UDP port; 0 picks a free one."},
    {"http", OPTION_CUSTOM, FIELD(http), .parse = parse_http, .value_name = "ADDR:PORT",
     .help = "Serve /metrics, /healthz and /status here; off by default."},
    {"web", OPTION_CUSTOM, FIELD(web), .parse = parse_web, .value_name = "ADDR:PORT",
     .help = "Let browsers play, at this TCP address, such as 0.0.0.0:7480; off by default."},
    {"web-root", OPTION_TEXT, FIELD(web_root), .value_name = "DIR",
     .help = "The browser client's files. By default those built or installed with the server."},
    {"web-proxy", OPTION_CUSTOM, FIELD(web_proxy), .parse = parse_web_proxy, .value_name = "ADDR",
     .help = "The address or range of your reverse proxy, whose X-Forwarded-For is believed."},
    {"directory", OPTION_CUSTOM, FIELD(directory), .parse = endpoint_parse_directory_option,
     .value_name = "ADDRESS",
     .help = "Register at this sortie-directory, and print an invite that needs no router setup."},
    {"directory-fingerprint", OPTION_CUSTOM, FIELD(directory_key), .parse = parse_directory_key,
     .value_name = "TEXT", .help = "Register only with the directory that has this key."},
    {"listed", OPTION_BOOL, FIELD(listed), .default_text = "no",
     .help = "Also appear in the directory's public list."},
    {"invite-number", OPTION_INT, FIELD(invite_number), .max = MAX_INVITE_NUMBER,
     .default_text = "0", .value_name = "N",
     .help = "Servers that share a state folder get different invites by this; 0 takes the lowest "
             "that is free."},
    {"upnp", OPTION_BOOL, FIELD(upnp), .default_text = "no",
     .help = "Ask the home router to forward the game's port, and the one for browsers."},
    {"state-dir", OPTION_TEXT, FIELD(state_dir), .value_name = "DIR",
     .help = "The folder for the database and the control socket. By default $STATE_DIRECTORY, "
             "$XDG_STATE_HOME/sortie or ~/.local/state/sortie."},
    {"log-level", OPTION_ENUM, FIELD(log_level), .choices = log_level_choices,
     .default_text = "info", .value_name = "LEVEL", .help = "The least important events to log."},
    {"seed", OPTION_CUSTOM, FIELD(seed), .parse = parse_seed, .value_name = "N",
     .help = "Decides random maps and the match's luck; by default new at each start."},
    {"duration", OPTION_FLOAT, FIELD(duration_s), .max = 1e9, .default_text = "0",
     .value_name = "SECONDS", .help = "Stop after this long; 0 for never."},
    {"report", OPTION_TEXT, FIELD(report), .value_name = "FILE",
     .help = "Write tick times and scores here, as JSON, on exit."},
    {"results", OPTION_TEXT, FIELD(results), .value_name = "FILE",
     .help = "Append one line of JSON here as each round ends."},
    {"record", OPTION_TEXT, FIELD(record), .value_name = "DIR",
     .help = "Write a replay of each round to this folder."},
    {"record-size", OPTION_INT, FIELD(record_mb), .min = 1, .max = 1000000, .default_text = "1000",
     .value_name = "MB",
     .help = "The disk for replays. The server deletes its oldest to stay within it."},
    {"warm-up", OPTION_BOOL, FIELD(warm_up), .default_text = "no",
     .help = "Nothing counts, and enemies and bots hold their fire, until the start command."},

    // From here on, they are for the command line only.
    {"set", OPTION_CUSTOM, FIELD(rules), .parse = parse_rule, .value_name = "RULE=VALUE",
     .help = "Set a game rule, such as difficulty=classic or time-limit=0. Repeat it for more."},
    {"config", OPTION_TEXT, FIELD(file), .value_name = "FILE",
     .help = "An INI file of the settings above, with rules under [rules]. Flags win over it."},
    {"exit-with-stdin", OPTION_BOOL, FIELD(exit_with_stdin),
     .help = "End when standard input closes, for a program that starts the server as its child."},
    {"child", OPTION_BOOL, FIELD(child),
     .help = "For the game's Solo and Host: report to it in JSON lines, and end as its host does."},
    {"check", OPTION_BOOL, FIELD(check),
     .help = "Check all that starting needs, describe each map, and exit."},
    {"print-config", OPTION_BOOL, FIELD(print_config),
     .help = "Print every setting and rule in effect, as a file for --config."},
    {"list-maps", OPTION_BOOL, FIELD(list_maps), .help = "List the built-in maps."},
    {"list-rules", OPTION_BOOL, FIELD(list_rules), .help = "List the game's rules, as Markdown."},
    {"list-commands", OPTION_BOOL, FIELD(list_commands), .help = "List the console's commands."},
};

const CommandLine config_command_line = {
    .name = "sortie-server",
    .usage = "[OPTIONS]",
    .summary =
        "Hosts a Sortie match. Type `help` into it, or run `sortie-ctl help`, for the commands\n"
        "of a running server. SIGHUP reloads the settings.",
    .examples = "  sortie-server --name \"Friday night\" --bots 4\n"
                "  sortie-server --mode deathmatch --map foundry --map teams:citadel --map my.tmx\n"
                "  sortie-server --set difficulty=classic --http 127.0.0.1:7461\n"
                "  sortie-server --web 0.0.0.0:7480\n"
                "  sortie-server --config server.ini --check",
    .options = {options, COUNT_OF(options)},
    .rules = rules_table,
};

static OptionTable options_between(const char *first, const char *end) {
    const OptionSpec *start = options_find(config_command_line.options, first);
    return (OptionTable){start, (size_t)(options_find(config_command_line.options, end) - start)};
}

OptionTable config_settings(void) {
    return options_between("name", "set");
}

OptionTable config_fixed_settings(void) {
    return options_between("max-players", "set");
}

void config_format(const Config *config, const OptionSpec *spec, char out[PATH_BYTES]) {
    // Every setting with its own parser keeps its value as text.
    OptionSpec plain = *spec;
    plain.type = spec->type == OPTION_CUSTOM ? OPTION_TEXT : spec->type;
    option_format(&plain, config, out, PATH_BYTES);
}

bool config_is_path(const OptionSpec *spec) {
    return spec->offset == offsetof(Config, state_dir) ||
           spec->offset == offsetof(Config, report) || spec->offset == offsetof(Config, results) ||
           spec->offset == offsetof(Config, web_root) || spec->offset == offsetof(Config, record);
}
