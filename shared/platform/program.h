// program.h: where the running program is, and what it was given. All text is UTF-8.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Call first in main, and use the arguments that it returns. Gives any closed standard stream
// somewhere to go, so that no socket or database takes its place.
char **program_start(int *count, char **arguments);
// An environment variable, or NULL if it is unset.
const char *program_variable(const char *name);
// The login name; may be empty.
const char *program_user_name(void);
// The folder that holds its file, with links followed and no slash at the end.
bool program_folder(char *out, size_t capacity);
