// sortie-ctl: runs one console command on a local server, or backs up its database.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/command_line.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/signals.h"
#include "server/ctl/arenas.h"
#include "server/ctl/finder.h"
#include "server/ctl/json_answer.h"
#include "server/store/state_folder.h"

enum { PATIENCE_MS = 10000, REPLY_MAX_BYTES = 16 << 20 };

#define BACKUP_USAGE "backup FILE"

typedef struct {
    char arena[ARENA_NAME_BYTES];
    char state_dir[PATH_BYTES];
    int32_t port;
    bool json;
    char line[COMMAND_BYTES];
    const char *backup_file;
} Request;

static const OptionSpec request_options[] = {
    {"arena", OPTION_CUSTOM, OPTION_FIELD(Request, arena), .parse = arena_parse_name,
     .value_name = "NAME", .help = "The server that systemd runs as sortie-server@NAME."},
    {"state-dir", OPTION_TEXT, OPTION_FIELD(Request, state_dir), .value_name = "DIR",
     .help = "The server's state folder. By default yours, and then " SERVICE_STATE_FOLDER "."},
    {"port", OPTION_INT, OPTION_FIELD(Request, port), .min = 1, .max = 65535, .value_name = "N",
     .help = "The server's game port, if several are running."},
    {"json", OPTION_BOOL, OPTION_FIELD(Request, json),
     .help = "Answer with one JSON object on standard output, also if the command fails."},
};

static bool append(Request *request, char character) {
    const size_t used = strlen(request->line);
    if (used + 1 == sizeof request->line) {
        return false;
    }
    request->line[used] = character;
    if (character == '\n' || character == '\r') {
        request->line[used] = ' ';
    }
    return true;
}

static bool append_word(Request *request, const char *word, bool is_quoted) {
    bool fits = !is_quoted || append(request, '"');
    for (; fits && *word != '\0'; word++) {
        const bool is_escaped = is_quoted && (*word == '"' || *word == '\\');
        fits = (!is_escaped || append(request, '\\')) && append(request, *word);
    }
    return fits && (!is_quoted || append(request, '"'));
}

// Puts back the quotes that the shell took, so that a name with spaces stays one word.
static bool take_word(void *values, const char *word, Error *error) {
    Request *request = values;
    if (text_matches(request->line, "backup")) {
        const bool is_only_word = request->backup_file == NULL;
        request->backup_file = word;
        return (is_only_word && word[0] != '\0') || error_set(error, "usage: " BACKUP_USAGE);
    }
    // The server has another working folder.
    const bool may_be_file = strcmp(request->line, "map") == 0 && strpbrk(word, "./") != NULL;
    char *path = may_be_file ? path_resolve(word) : NULL;
    word = path != NULL ? path : word;
    const bool is_first = request->line[0] == '\0';
    const bool is_quoted = !is_first && (word[0] == '\0' || strpbrk(word, " \"") != NULL);
    const bool fits = (is_first || append(request, ' ')) && append_word(request, word, is_quoted);
    free(path);
    return fits ||
           error_set(error, "the command is too long; the limit is %d bytes", COMMAND_BYTES - 1);
}

static const CommandLine program = {
    .name = "sortie-ctl",
    .usage = "[OPTIONS] COMMAND...",
    .summary =
        "Runs one console command on a sortie-server on this machine. Only the user who runs\n"
        "the server, and root, may. `sortie-ctl help` asks the server for its commands.\n"
        "`sortie-ctl " BACKUP_USAGE "` copies the scores and bans, whether or not a server runs.",
    .examples = "  sortie-ctl status\n"
                "  sortie-ctl --port 7461 map teams:foundry\n"
                "  sortie-ctl ban \"Big Bob\" 2h spawn camping\n"
                "  sortie-ctl say -- --- Back in five minutes ---\n"
                "  sortie-ctl --json players\n"
                "  sudo sortie-ctl --arena duel players\n"
                "  sudo sortie-ctl backup /root/sortie-backup.db\n"
                "  sudo sortie-ctl drain",
    .options = {request_options, COUNT_OF(request_options)},
    .take_argument = take_word,
};

// Reads it all before any is printed, so that a pager does not keep the server waiting.
static bool read_reply(ControlConnection *server, char *reply, Error *error) {
    ControlReading reading = CONTROL_READ;
    for (size_t size = 0, got = 0; reading == CONTROL_READ && size < REPLY_MAX_BYTES; size += got) {
        reading =
            control_read(server, reply + size, REPLY_MAX_BYTES - size, &got, NULL, PATIENCE_MS);
    }
    if (reading == CONTROL_SILENT) {
        return error_set(error, "the server did not answer in %d s", PATIENCE_MS / 1000);
    }
    return (reply[0] >= '0' && reply[0] <= '2' && strchr(reply, '\n') != NULL) ||
           error_set(error, "the server closed the connection without an answer");
}

static bool ask(const Request *request, char *reply, Error *error) {
    ControlConnection *server = finder_connect(request->state_dir, (uint16_t)request->port, error);
    if (server == NULL) {
        return false;
    }
    // If sending fails, the reply or its absence says why.
    char line[COMMAND_BYTES + 2];
    snprintf(line, sizeof line, "%c%s\n", CONTROL_WANTS_JSON, request->line);
    const char *sent = request->json ? line : line + 1;
    control_write(server, sent, strlen(sent), PATIENCE_MS);
    const bool answered = read_reply(server, reply, error);
    control_close(server);
    return answered;
}

// `text` is whole lines.
static ExitCode answer(const Request *request, ExitCode code, const char *data, const char *text) {
    if (request->json) {
        json_answer_print(code, data, text);
    } else if (code == EXIT_OK) {
        fputs(text, stdout);
    } else {
        fprintf(stderr, "sortie-ctl: %s", text);
    }
    return code;
}

static ExitCode complain(const Request *request, ExitCode code, Error *error) {
    char line[sizeof error->message + 2];
    text_mask_controls(error->message);
    snprintf(line, sizeof line, "%s.\n", error->message);
    return answer(request, code, "", line);
}

static ExitCode choose_arena(Request *request) {
    Error error;
    if (request->arena[0] == '\0') {
        return EXIT_OK;
    }
    if (request->state_dir[0] != '\0') {
        error_set(&error, "give --arena or --state-dir, not both");
        return complain(request, EXIT_BAD_USAGE, &error);
    }
    return arena_find_state(PACKAGED_ARENAS, request->arena, request->state_dir, &error)
               ? EXIT_OK
               : complain(request, EXIT_FAILED, &error);
}

// Done here and not by the server, which may write only to its state folder when it is a service.
static ExitCode back_up(const Request *request) {
    Error error;
    if (request->backup_file == NULL) {
        error_set(&error, "usage: " BACKUP_USAGE);
        return complain(request, EXIT_BAD_USAGE, &error);
    }
    signals_survive_failed_writes();
    DatabasePath path;
    Database *database = NULL;
    const bool is_copied =
        finder_locate_database(request->state_dir, (uint16_t)request->port, &path, &error) &&
        database_open_to_read(path.text, &database, &error) == DATABASE_OPENED &&
        database_back_up(database, request->backup_file, &error);
    database_close(database);
    if (!is_copied) {
        return complain(request, EXIT_FAILED, &error);
    }
    char line[sizeof path + PATH_BYTES + 16];
    snprintf(line, sizeof line, "copied %s to %s\n", path.text, request->backup_file);
    return answer(request, EXIT_OK, "", line);
}

static ExitCode pass_on(const Request *request, char *reply) {
    char *header_end = strchr(reply, '\n');
    *header_end = '\0';
    const ExitCode code = answer(request, (ExitCode)(reply[0] - '0'), reply + 1, header_end + 1);
    if (code == EXIT_OK && !request->json && text_matches(request->line, "help")) {
        puts("sortie-ctl also has " BACKUP_USAGE ", which copies the scores and bans.");
    }
    return code;
}

int main(int argc, char **argv) {
    Request request = {0};
    ExitCode code = EXIT_OK;
    if (!command_line_parse(&program, argc, argv, &request, &code)) {
        return (int)code;
    }
    Error error;
    if (request.line[0] == '\0') {
        error_set(&error, "name a command, such as status or help (see --help)");
        return (int)complain(&request, EXIT_BAD_USAGE, &error);
    }
    code = choose_arena(&request);
    if (code != EXIT_OK) {
        return (int)code;
    }
    if (text_matches(request.line, "backup")) {
        return (int)back_up(&request);
    }
    signals_survive_failed_writes();
    char *reply = memory_alloc(REPLY_MAX_BYTES + 1, 1);
    code = ask(&request, reply, &error) ? pass_on(&request, reply)
                                        : complain(&request, EXIT_FAILED, &error);
    free(reply);
    return (int)code;
}
