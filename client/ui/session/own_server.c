#include "client/ui/session/own_server.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "net/discovery.h"

enum { MAX_ARGUMENTS = 24 + 2 * MAX_RULE_OVERRIDES, USUAL_MAX_PLAYERS = 32 };

static const char server_program[] = "sortie-server";

typedef struct {
    const char *words[MAX_ARGUMENTS];
    size_t count;
} Arguments;

typedef struct {
    char text[12];
} NumberText;

static NumberText number_text(int32_t number) {
    NumberText out;
    snprintf(out.text, sizeof out.text, "%d", number);
    return out;
}

static void add_flag(Arguments *arguments, const char *flag, const char *value) {
    arguments->words[arguments->count++] = flag;
    arguments->words[arguments->count++] = value;
}

uint16_t own_server_discoverable_port(void) {
    for (int32_t port = DEFAULT_PORT; port < DEFAULT_PORT + DISCOVERY_PORTS; port++) {
        if (platform_udp_port_is_free((uint16_t)port)) {
            return (uint16_t)port;
        }
    }
    return 0;
}

bool own_server_start(OwnServer *server, const OwnServerSetup *setup, Error *error) {
    const MatchChoice *match = setup->match;
    const NumberText port = number_text(setup->open_to_others ? own_server_discoverable_port() : 0);
    const NumberText bots = number_text(match->bots);
    const NumberText slots =
        number_text(clamp_int(match->bots + 1, USUAL_MAX_PLAYERS, MAX_PLAYERS));
    // Joined to its flag, so that a name which starts with "--" is not taken for one.
    char name[SERVER_NAME_BYTES + 8];
    snprintf(name, sizeof name, "--name=%s", setup->name);
    Arguments arguments = {{server_program, "--exit-with-stdin", name}, 3};
    add_flag(&arguments, "--bind", setup->open_to_others ? "0.0.0.0" : "127.0.0.1");
    add_flag(&arguments, "--port", port.text);
    add_flag(&arguments, "--mode", mode_names[match->mode]);
    add_flag(&arguments, "--max-players", slots.text);
    add_flag(&arguments, "--bots", bots.text);
    add_flag(&arguments, "--bot-skill", bot_skill_names[match->bot_skill]);
    if (!setup->open_to_others) {
        add_flag(&arguments, "--idle-timeout", "0");
    }
    if (match->map[0] != '\0') {
        add_flag(&arguments, "--map", match->map);
    }
    for (uint32_t i = 0; i < match->rules.count; i++) {
        add_flag(&arguments, "--set", match->rules.assignments[i]);
    }
    // Other users can read a command line, but not an environment.
    char password[PASSWORD_BYTES + 20];
    snprintf(password, sizeof password, "SORTIE_PASSWORD=%s", setup->password);
    *server = (OwnServer){.child = child_start(arguments.words, password, error)};
    return server->child != NULL;
}

// What follows the prefix; NULL if the line does not start with it.
static const char *after(const char *prefix, const char *line) {
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

void own_server_poll(OwnServer *server) {
    if (server->child == NULL) {
        return;
    }
    // Asked first, so that all which an ended server printed is read below.
    server->ended = child_has_ended(server->child, &server->exit_code);
    char line[CHILD_LINE_BYTES];
    while (child_read_line(server->child, CHILD_STDOUT, line)) {
        const char *address = after("listening on ", line);
        const char *refusal = after("error: ", line);
        if (address != NULL && server->port == 0 && strchr(address, ':') != NULL) {
            server->port = (uint16_t)strtol(strchr(address, ':') + 1, NULL, 10);
        } else if (refusal != NULL) {
            text_clean(server->refusal, sizeof server->refusal, refusal, CHILD_LINE_BYTES);
        }
    }
    while (child_read_line(server->child, CHILD_STDERR, line)) {
        const char *unsigned_line = after("sortie-server: ", line);
        text_clean(server->last_words, sizeof server->last_words,
                   unsigned_line != NULL ? unsigned_line : line, CHILD_LINE_BYTES);
    }
}

void own_server_command(OwnServer *server, const char *format, ...) {
    char line[CHILD_LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (server->child != NULL && !child_write_line(server->child, line)) {
        text_copy(server->refusal, sizeof server->refusal, "The server is not taking commands.");
    }
}

void own_server_stop(OwnServer *server) {
    child_stop(server->child);
    *server = (OwnServer){0};
}

void map_list_start(MapList *list) {
    *list = (MapList){.count = 1, .maps = {{"random", {true, true, true}, false}}};
    // With no server program there is still `random`, and starting a match reports the cause.
    Error ignored;
    list->child =
        child_start((const char *const[]){server_program, "--list-maps", NULL}, NULL, &ignored);
}

// NAME MODE[,MODE] top|side
static void add_listed_map(MapList *list, const char *line) {
    const char *rest = strchr(line, ' ');
    if (rest == NULL || list->count == MAX_LISTED_MAPS) {
        return;
    }
    ListedMap *map = &list->maps[list->count++];
    snprintf(map->name, sizeof map->name, "%.*s", (int)(rest - line), line);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        map->suits[mode] = strstr(rest, mode_names[mode]) != NULL;
    }
    map->side_view = strstr(rest, " side") != NULL;
}

void map_list_poll(MapList *list) {
    if (list->child == NULL) {
        return;
    }
    int exit_code = 0;
    const bool ended = child_has_ended(list->child, &exit_code);
    char line[CHILD_LINE_BYTES];
    while (child_read_line(list->child, CHILD_STDOUT, line)) {
        add_listed_map(list, line);
    }
    if (ended) {
        map_list_stop(list);
    }
}

void map_list_stop(MapList *list) {
    child_stop(list->child);
    list->child = NULL;
}
