// command_line.h: flags, --help and --version for every program, from a table of options.
#pragma once

#include "base/options.h"

typedef struct {
    const char *name;     // "sortie-server"
    const char *usage;    // "[OPTIONS] HOST[:PORT]"
    const char *summary;  // above the options
    const char *examples; // below them
    OptionTable options;
    OptionTable (*rules)(void); // the names that go behind --set; NULL if there is no such flag
    // Takes each argument that is not a flag. NULL if the program has none.
    bool (*take_argument)(void *values, const char *text, Error *error);
} CommandLine;

// Reads `--name value`, `--name=value`, and `--name` alone for a switch; `--` ends the flags.
// Returns false if the program should end now with `*exit_code`: it has then printed the help, the
// version or the mistake.
bool command_line_parse(const CommandLine *program, int argc, char *const *argv, void *values,
                        ExitCode *exit_code);

// Prints "NAME: MESSAGE." to stderr, with control characters masked.
void command_line_complain(const char *name, const Error *error);
// The same for a mistake in the command line. Returns false, as command_line_parse then does.
bool command_line_refuse(const CommandLine *program, const Error *error, ExitCode *exit_code);
