// program.h: where the running program is.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The folder that holds its file, with links followed and no slash at the end.
bool program_folder(char *out, size_t capacity);
