#include "server/admin/console.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/memory_stream.h"
#include "server/admin/command.h"

// Each is less than sortie-ctl's patience, so that it can pass on the cause.
enum { TICK_PATIENCE_MS = 5000, READ_PATIENCE_MS = 8000, SAVE_PATIENCE_MS = 4000 };
enum { USAGE_COLUMNS = 39 };

static ExitCode print_help(Command *command);

static const CommandSpec help_commands[] = {
    {"help", "", "List the commands.", .prepare = print_help},
    {0},
};

static const CommandSpec *const tables[] = {match_commands, setting_commands, player_commands,
                                            ban_commands,   tag_commands,     help_commands};

static const char legend[] =
    "A PLAYER is an id, a name or a key. A TERM is like 30s, 10m, 2h or 7d.";

static ExitCode print_help(Command *command) {
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const CommandSpec *spec = tables[i]; spec->name != NULL; spec++) {
            command_reply(command, "%s %-*s %s", spec->name,
                          USAGE_COLUMNS - (int)strlen(spec->name), spec->arguments, spec->help);
        }
    }
    return command_reply(command, "%s", legend);
}

void console_list_commands(FILE *out) {
    fprintf(out, "%s\n\n", legend);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const CommandSpec *spec = tables[i]; spec->name != NULL; spec++) {
            fprintf(out, "%s%s%s\n    %s\n", spec->name, spec->arguments[0] != '\0' ? " " : "",
                    spec->arguments, spec->help);
        }
    }
}

static const CommandSpec *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const CommandSpec *spec = tables[i]; spec->name != NULL; spec++) {
            if (text_matches(spec->name, name)) {
                return spec;
            }
        }
    }
    return NULL;
}

// One command and all that it points to, since a stalled read may outlast whoever asked for it.
typedef struct {
    Command command;
    Word line;
    MemoryStream reply;
} Job;

static Job *job_create(Host *host) {
    Job *job = memory_alloc(1, sizeof *job);
    job->command.host = host;
    if (!memory_stream_open(&job->reply)) {
        free(job);
        return NULL;
    }
    job->command.out = job->reply.file;
    return job;
}

void reply_destroy(Reply reply) {
    free(reply.text);
    free(reply.data);
}

// Frees the job.
static Reply job_finish(Job *job) {
    Command *command = &job->command;
    if (command->code != EXIT_OK) {
        text_mask_controls(command->error.message);
        fprintf(command->out, "%s\n", command->error.message);
    }
    memory_stream_close(&job->reply);
    map_destroy(&command->map.map);
    config_destroy(&command->config);
    rotation_destroy(&command->rotation);
    free(command->visits);
    char *data = command->data != NULL ? json_dumps(command->data, JSON_COMPACT) : NULL;
    json_decref(command->data);
    const Reply reply = {
        .code = command->code, .data = data, .text = job->reply.text, .size = job->reply.size};
    free(job);
    return reply;
}

static void job_discard(void *context) {
    reply_destroy(job_finish(context));
}

static void fail(Command *command, const char *cause) {
    command->code = EXIT_FAILED;
    error_set(&command->error, "nothing was done: %s", cause);
    if (command->spec->flags & COMMAND_LOGGED) {
        log_write(&command->host->setup.log, LOG_WARNING, "console: %s: %s", command->spec->name,
                  command->error.message);
    }
}

typedef struct {
    Command *command;
    const CommandSource *source;
    ExitCode (*function)(Command *command);
} Step;

static void run_step(void *context) {
    const Step *step = context;
    const CommandSource *source = step->source;
    if (source != NULL && source->has_given_up != NULL && source->has_given_up(source->context)) {
        fail(step->command, "its sender had stopped waiting");
    } else {
        step->command->code = step->function(step->command);
    }
}

static void run_on_tick_thread(Step step) {
    if (step.function == NULL || step.command->code != EXIT_OK) {
        return;
    }
    if (step.source == NULL) {
        run_step(&step);
    } else if (!tick_queue_call(step.source->tick_queue, run_step, &step, TICK_PATIENCE_MS)) {
        fail(step.command, "the server is stopping or stuck");
    }
}

static void read_disk(void *context) {
    Command *command = &((Job *)context)->command;
    command->code = command->spec->prepare(command);
}

// False if the job was left to a read that has stalled.
static bool prepare(Job *job, const CommandSource *source) {
    Command *command = &job->command;
    if (command->spec->prepare == NULL || command->is_prepared || command->code != EXIT_OK) {
        return true;
    }
    if (source == NULL || !(command->spec->flags & COMMAND_READS_DISK)) {
        run_step(&(Step){command, source, command->spec->prepare});
        return true;
    }
    const TaskOutcome outcome =
        task_group_call(source->disk_tasks, read_disk, job_discard, job, READ_PATIENCE_MS);
    if (outcome == TASK_NOT_STARTED) {
        fail(command, "too many earlier commands are still waiting for the disk");
    }
    return outcome != TASK_ABANDONED;
}

static Reply conclude(Host *host, const CommandSpec *spec, Reply reply) {
    if (spec->note_outcome != NULL) {
        spec->note_outcome(host, reply.code == EXIT_OK);
    }
    return reply;
}

static Reply reply_for_stalled_read(Host *host, const CommandSpec *spec) {
    Job *job = job_create(host);
    if (job == NULL) {
        return (Reply){.code = EXIT_FAILED};
    }
    char cause[64];
    snprintf(cause, sizeof cause, "a file could not be read in %d s", READ_PATIENCE_MS / 1000);
    job->command.spec = spec;
    fail(&job->command, cause);
    return job_finish(job);
}

typedef struct {
    Store *store;
    bool is_saved;
    Error error;
} Saving;

static void save(void *context) {
    Saving *saving = context;
    saving->is_saved = store_flush(saving->store, &saving->error);
}

// What is in force must not be reported as a failure because the disk is slow.
static void await_saving(Command *command, const CommandSource *source) {
    Saving *saving = memory_alloc(1, sizeof *saving);
    saving->store = command->host->setup.store;
    TaskOutcome outcome = TASK_DONE;
    if (source == NULL) {
        save(saving);
    } else {
        outcome = task_group_call(source->disk_tasks, save, free, saving, SAVE_PATIENCE_MS);
    }
    if (outcome != TASK_DONE || !saving->is_saved) {
        command_reply(command, "this is in force, but not saved yet: %s",
                      outcome == TASK_DONE ? saving->error.message : "the disk has not answered");
    }
    if (outcome != TASK_ABANDONED) {
        free(saving);
    }
}

// Sets the spec, unless the line is blank or names no command.
static ExitCode parse(Job *job, const char *line) {
    Command *command = &job->command;
    char *text = job->line.text;
    if (!text_copy(text, sizeof job->line.text, line)) {
        error_set(&command->error, "the command is too long; the limit is %d bytes",
                  COMMAND_BYTES - 1);
        return EXIT_BAD_USAGE;
    }
    for (char *blank = strpbrk(text, "\t\r\n"); blank; blank = strpbrk(blank, "\t\r\n")) {
        *blank = ' ';
    }
    command->cursor = text;
    const Word name = words_next(&command->cursor);
    command->arguments = command->cursor;
    if (name.text[0] == '\0' && words_ended(command->cursor)) {
        return EXIT_OK;
    }
    command->spec = find_command(name.text);
    if (command->spec == NULL) {
        error_set(&command->error, "there is no command '%.64s'; try help", name.text);
        return EXIT_BAD_USAGE;
    }
    const bool has_stray_words =
        (command->spec->flags & COMMAND_BARE) && !words_ended(command->cursor);
    return has_stray_words ? command_misused(command) : EXIT_OK;
}

Reply console_execute(Host *host, const CommandSource *source, const char *line) {
    Job *job = job_create(host);
    if (job == NULL) {
        return (Reply){.code = EXIT_FAILED};
    }
    Command *command = &job->command;
    command->data = source != NULL && source->wants_json ? json_object() : NULL;
    command->code = parse(job, line);
    const CommandSpec *spec = command->spec;
    if (spec == NULL || command->code != EXIT_OK) {
        return job_finish(job);
    }
    run_on_tick_thread((Step){command, source, spec->look});
    if (!prepare(job, source)) {
        return conclude(host, spec, reply_for_stalled_read(host, spec));
    }
    run_on_tick_thread((Step){command, source, spec->run});
    if (command->code == EXIT_OK && (spec->flags & COMMAND_SAVED)) {
        await_saving(command, source);
    }
    return conclude(host, spec, job_finish(job));
}
