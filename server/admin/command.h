// command.h: what console.c and the files of commands share.
#pragma once

#include "server/host/host.h"
#include "server/host/words.h"

typedef struct CommandSpec CommandSpec;

typedef struct {
    const CommandSpec *spec;
    Host *host;
    const char *cursor; // at the arguments not yet taken
    FILE *out;
    Error error; // with any code but EXIT_OK
    ExitCode code;

    // What `prepare` leaves for `run`. Whatever remains is destroyed afterwards.
    LoadedMap map;
    Config config;
    Rotation rotation;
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
extern const CommandSpec setting_commands[];

// Adds a line to the reply, and returns EXIT_OK.
ExitCode command_reply(Command *command, const char *format, ...) PRINTF_LIKE(2, 3);
// Sets the error to the command's usage, and returns EXIT_BAD_USAGE.
ExitCode command_misused(Command *command);
// Takes an optional last word, on or off. False, with the error set, for anything else.
bool command_take_switch(Command *command, bool *value);
