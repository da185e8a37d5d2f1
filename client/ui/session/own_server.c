#include "client/ui/session/own_server.h"

#include <stdarg.h>

#include "base/child_message.h"
#include "base/text.h"
#include "net/discovery.h"
#include "platform/udp.h"

enum { MAX_ARGUMENTS = 32 + 2 * MAX_RULE_OVERRIDES, USUAL_MAX_PLAYERS = 32 };

_Static_assert((int)CHILD_MESSAGE_BYTES <= (int)CHILD_LINE_BYTES, "a message is one line");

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
        if (udp_port_is_free((uint16_t)port)) {
            return (uint16_t)port;
        }
    }
    return 0;
}

bool own_server_start(OwnServer *server, const OwnServerSetup *setup, Error *error) {
    const MatchChoice *match = setup->match;
    const NumberText port = number_text(setup->open_to_others ? own_server_discoverable_port() : 0);
    const NumberText bots = number_text(match->bots);
    const int32_t slot_count = clamp_int(match->bots + 1, USUAL_MAX_PLAYERS, MAX_PLAYERS);
    const NumberText slots = number_text(slot_count);
    // Joined to its flag, so that a name which starts with "--" is not taken for one.
    char name[SERVER_NAME_BYTES + 8];
    snprintf(name, sizeof name, "--name=%s", setup->name);
    Arguments arguments = {{server_program, "--child", "--exit-with-stdin", name}, 4};
    add_flag(&arguments, "--bind", setup->open_to_others ? "::" : "127.0.0.1");
    add_flag(&arguments, "--port", port.text);
    add_flag(&arguments, "--mode", mode_names[match->mode]);
    add_flag(&arguments, "--max-players", slots.text);
    add_flag(&arguments, "--bots", bots.text);
    add_flag(&arguments, "--bot-skill", bot_skill_names[match->bot_skill]);
    if (setup->open_to_others) {
        arguments.words[arguments.count++] = "--warm-up";
    } else {
        add_flag(&arguments, "--idle-timeout", "0");
    }
    if (setup->serves_browsers) {
        add_flag(&arguments, "--web", "0.0.0.0:7480");
    }
    if (setup->directory != NULL && setup->directory[0] != '\0') {
        add_flag(&arguments, "--directory", setup->directory);
        arguments.words[arguments.count++] = setup->is_listed ? "--listed" : "--listed=no";
    }
    if (setup->asks_router) {
        arguments.words[arguments.count++] = "--upnp";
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
    *server =
        (OwnServer){.slots = slot_count, .child = child_start(arguments.words, password, error)};
    return server->child != NULL;
}

// Never blocks. False if none is waiting.
static bool read_message(Child *child, ChildMessage *message) {
    char line[CHILD_LINE_BYTES];
    while (child_read_line(child, CHILD_STDOUT, line)) {
        if (child_message_decode(line, message)) {
            return true;
        }
    }
    return false;
}

static void keep_text(Error *kept, const char *text) {
    text_clean(kept->message, sizeof kept->message, text, sizeof kept->message);
}

static void keep_outcome(EndpointText *result, Error *trouble, bool works, const char *text) {
    text_copy(result->text, sizeof result->text, works ? text : "");
    keep_text(trouble, works ? "" : text);
}

void own_server_poll(OwnServer *server) {
    if (server->child == NULL) {
        return;
    }
    // Asked first, so that all which an ended server printed is read below.
    server->ended = child_has_ended(server->child, &server->exit_code);
    ChildMessage message;
    while (read_message(server->child, &message)) {
        if (message.kind == CHILD_LISTENING) {
            server->port = message.port;
        } else if (message.kind == CHILD_WEB_LINK) {
            server->web_port = message.port;
            text_copy(server->web_link, sizeof server->web_link, message.text);
        } else if (message.kind == CHILD_QR_ROW && server->web_code.size < QR_MAX_SIZE) {
            QrCode *code = &server->web_code;
            text_copy(code->rows[code->size++], sizeof code->rows[0], message.text);
        } else if (message.kind == CHILD_INVITE || message.kind == CHILD_NO_INVITE) {
            keep_outcome(&server->invite, &server->no_invite, message.kind == CHILD_INVITE,
                         message.text);
        } else if (message.kind == CHILD_FORWARDED || message.kind == CHILD_NOT_FORWARDED) {
            keep_outcome(&server->forwarded, &server->not_forwarded,
                         message.kind == CHILD_FORWARDED, message.text);
        } else if (message.kind == CHILD_REFUSED) {
            keep_text(&server->refusal, message.text);
        } else if (message.kind == CHILD_FAILED) {
            keep_text(&server->failure, message.text);
        }
    }
    char line[CHILD_LINE_BYTES];
    while (child_read_line(server->child, CHILD_STDERR, line)) {
        keep_text(&server->last_printed, line);
    }
}

void own_server_command(OwnServer *server, const char *format, ...) {
    char line[CHILD_LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (server->child != NULL && !child_write_line(server->child, line)) {
        error_set(&server->refusal, "The server is not taking commands.");
    }
}

void own_server_stop(OwnServer *server) {
    child_stop(server->child);
    *server = (OwnServer){0};
}

void map_list_start(MapList *list) {
    *list = (MapList){.count = 1, .maps = {{.name = "random"}}};
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        list->maps[0].suits[mode] = true;
    }
    // With no server program there is still `random`, and starting a match reports the cause.
    Error ignored;
    list->child = child_start((const char *const[]){server_program, "--child", "--list-maps", NULL},
                              NULL, &ignored);
}

static void add_listed_map(MapList *list, const ChildMessage *message) {
    if (message->kind != CHILD_MAP || list->count == MAX_LISTED_MAPS) {
        return;
    }
    ListedMap *map = &list->maps[list->count++];
    text_copy(map->name, sizeof map->name, message->text);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        map->suits[mode] = (message->modes >> mode & 1U) != 0;
    }
    map->side_view = message->side_view;
}

static void add_sketch_row(MapSketch *sketch, const char *row) {
    if (sketch->height == SKETCH_MAX_HEIGHT) {
        return;
    }
    sketch->width = (uint32_t)text_length(row, SKETCH_MAX_WIDTH);
    for (uint32_t x = 0; x < sketch->width; x++) {
        sketch->rows[sketch->height] |= (uint64_t)(row[x] == '#') << x;
    }
    sketch->height++;
}

void map_list_poll(MapList *list) {
    if (list->child == NULL) {
        return;
    }
    int exit_code = 0;
    const bool ended = child_has_ended(list->child, &exit_code);
    ChildMessage message;
    while (read_message(list->child, &message)) {
        add_listed_map(list, &message);
        if (message.kind == CHILD_MAP_ROW) {
            add_sketch_row(&list->maps[list->count - 1].sketch, message.text);
        }
        list->has_page |= message.kind == CHILD_HAS_PAGE;
    }
    if (ended) {
        map_list_stop(list);
    }
}

void map_list_stop(MapList *list) {
    child_stop(list->child);
    list->child = NULL;
}
