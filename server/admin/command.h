// command.h: what console.c and the files of commands share.
#pragma once

#include <jansson.h>

#include "server/host/host.h"
#include "server/host/words.h"

typedef struct CommandSpec CommandSpec;

typedef struct {
    Visit visit;
    uint32_t id; // 0 unless they are here, or were found by it
} Person;

typedef struct {
    const CommandSpec *spec;
    Host *host;
    const char *arguments;
    const char *cursor; // at those not yet taken
    FILE *out;
    json_t *data; // the reply's fields, if it was asked for in JSON; otherwise NULL
    Error error;  // with any code but EXIT_OK
    ExitCode code;

    // What `prepare` leaves for `run`. Whatever remains is destroyed afterwards.
    LoadedMap map;
    Config config;
    Rotation rotation;
    PasswordKey password_key;
    Person person;
    Visit *visits;
    uint32_t visit_count;
    bool is_prepared; // by `look`, so that `prepare` is left out
} Command;

typedef enum {
    COMMAND_BARE = 1 << 0,   // takes no arguments
    COMMAND_LOGGED = 1 << 1, // its reply goes to the log too
    COMMAND_SAVED = 1 << 2,  // its reply waits until the store has saved
    // Its `prepare` changes nothing, and is given up on if the disk stalls.
    COMMAND_READS_DISK = 1 << 3,
} CommandFlag;

// Any function may be NULL.
struct CommandSpec {
    const char *name, *arguments, *help;
    ExitCode (*prepare)(Command *command); // off the tick thread: of the host, only `setup` is safe
    ExitCode (*run)(Command *command);     // on the tick thread: nothing that waits
    uint32_t flags;
    ExitCode (*look)(Command *command); // on the tick thread, first: copies what `prepare` needs
    void (*note_outcome)(Host *host, bool succeeded); // on any thread, last, if it was well formed
};

// Each ends with a row that has no name.
extern const CommandSpec match_commands[];
extern const CommandSpec player_commands[];
extern const CommandSpec ban_commands[];
extern const CommandSpec tag_commands[];
extern const CommandSpec setting_commands[];

// Adds a line to the reply, and returns EXIT_OK.
ExitCode command_reply(Command *command, const char *format, ...) PRINTF_LIKE(2, 3);
// The same, but never logged.
void command_print(Command *command, const char *format, ...) PRINTF_LIKE(2, 3);
// Adds an empty list to `data`. NULL if there is no `data`.
json_t *command_json_list(Command *command, const char *name);
// Appends what json_pack would make, if there is a list.
void command_json_row(json_t *list, const char *format, ...);
// Copies that field of /status to `data`, or with NULL all of them. For the tick thread.
void command_add_status(Command *command, const char *field);
// A Unix time, or null for ever.
json_t *command_json_expiry(Term term);
// Sets the error to the command's usage, and returns EXIT_BAD_USAGE.
ExitCode command_misused(Command *command);
// Takes an optional last word, on or off. False, with the error set, for anything else.
bool command_take_switch(Command *command, bool *value);
// Takes a TERM, or leaves the cursor alone and gives TERM_FOR_EVER if the next word is no number.
bool command_take_term(Command *command, int64_t *seconds);
