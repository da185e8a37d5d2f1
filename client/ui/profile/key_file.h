// key_file.h: the player's identity, which servers know them by.
#pragma once

#include "base/error.h"
#include "protocol/auth.h"

// Reads the file, making it first if there is none. On failure the file is untouched, and
// `identity` is a new one, good for this run.
bool key_file_open(const char *path, Identity *identity, Error *error);
