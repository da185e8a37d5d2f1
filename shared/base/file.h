// file.h: reads a whole file, up to a limit.
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef struct {
    char *data; // followed by a NUL; the caller frees it
    size_t size;
} FileBytes;

// The error names the file and the cause.
bool file_read(const char *path, size_t max_bytes, FileBytes *bytes, Error *error);
