#include "server/host/console.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "server/host/command.h"

enum { TICK_PATIENCE_MS = 5000, USAGE_COLUMNS = 34 };

ExitCode command_reply(Command *command, const char *format, ...) {
    char line[COMMAND_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_mask_controls(line);
    fprintf(command->out, "%s\n", line);
    if (command->spec->flags & COMMAND_LOGGED) {
        log_write(&command->host->setup.log, LOG_INFO, "console: %s", line);
    }
    return EXIT_OK;
}

ExitCode command_misused(Command *command) {
    const CommandSpec *spec = command->spec;
    error_set(&command->error, "usage: %s%s%s", spec->name, spec->arguments[0] != '\0' ? " " : "",
              spec->arguments);
    return EXIT_BAD_USAGE;
}

bool command_take_switch(Command *command, bool *value) {
    const OptionSpec spec = {command->spec->name, OPTION_BOOL, .size = sizeof *value};
    const Word word = words_rest(&command->cursor);
    if (word.text[0] != '\0' && !option_parse(&spec, value, word.text, &command->error)) {
        command_misused(command);
        return false;
    }
    return true;
}

static ExitCode print_help(Command *command);

static const CommandSpec help_commands[] = {
    {"help", "", "List the commands.", .prepare = print_help},
    {0},
};

static const CommandSpec *const tables[] = {match_commands, setting_commands, player_commands,
                                            help_commands};

static ExitCode print_help(Command *command) {
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const CommandSpec *spec = tables[i]; spec->name != NULL; spec++) {
            command_reply(command, "%s %-*s %s", spec->name,
                          USAGE_COLUMNS - (int)strlen(spec->name), spec->arguments, spec->help);
        }
    }
    return command_reply(command,
                         "A PLAYER is an id or a name. A TERM is like 30s, 10m, 2h or 7d.");
}

static const CommandSpec *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const CommandSpec *spec = tables[i]; spec->name != NULL; spec++) {
            if (strcasecmp(spec->name, name) == 0) {
                return spec;
            }
        }
    }
    return NULL;
}

static void run_on_tick_thread(void *context) {
    Command *command = context;
    command->code = command->spec->run(command);
}

static ExitCode run_stages(Command *command, TickQueue *tick_queue) {
    const CommandSpec *spec = command->spec;
    if ((spec->flags & COMMAND_BARE) && !words_ended(command->cursor)) {
        return command_misused(command);
    }
    command->code = spec->prepare != NULL ? spec->prepare(command) : EXIT_OK;
    if (command->code == EXIT_OK && spec->run != NULL) {
        if (tick_queue == NULL) {
            run_on_tick_thread(command);
        } else if (!tick_queue_call(tick_queue, run_on_tick_thread, command, TICK_PATIENCE_MS)) {
            error_set(&command->error, "nothing was done: the server is stopping or stuck");
            return EXIT_FAILED;
        }
    }
    Error cause;
    if (command->code == EXIT_OK && (spec->flags & COMMAND_SAVED) &&
        !store_flush(command->host->setup.store, &cause)) {
        command_reply(command, "this is in force, but not saved yet: %s", cause.message);
    }
    return command->code;
}

static ExitCode execute(Command *command, TickQueue *tick_queue, const char *line) {
    Word clean;
    if (!text_copy(clean.text, sizeof clean.text, line)) {
        error_set(&command->error, "the command is too long; the limit is %d bytes",
                  COMMAND_BYTES - 1);
        return EXIT_BAD_USAGE;
    }
    for (char *blank = strpbrk(clean.text, "\t\r\n"); blank; blank = strpbrk(blank, "\t\r\n")) {
        *blank = ' ';
    }
    const char *cursor = clean.text;
    const Word name = words_next(&cursor);
    if (name.text[0] == '\0' && words_ended(cursor)) {
        return EXIT_OK;
    }
    command->spec = find_command(name.text);
    if (command->spec == NULL) {
        error_set(&command->error, "there is no command '%.64s'; try help", name.text);
        return EXIT_BAD_USAGE;
    }
    command->cursor = cursor;
    const ExitCode code = run_stages(command, tick_queue);
    command->cursor = NULL;
    return code;
}

Reply console_execute(Host *host, TickQueue *tick_queue, const char *line) {
    Reply reply = {.code = EXIT_FAILED};
    Command command = {.host = host, .out = open_memstream(&reply.text, &reply.size)};
    if (command.out == NULL) {
        return reply;
    }
    reply.code = execute(&command, tick_queue, line);
    if (reply.code != EXIT_OK) {
        text_mask_controls(command.error.message);
        fprintf(command.out, "%s\n", command.error.message);
    }
    fclose(command.out);
    map_destroy(&command.map.map);
    config_destroy(&command.config);
    rotation_destroy(&command.rotation);
    return reply;
}
