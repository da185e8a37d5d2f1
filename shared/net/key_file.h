// key_file.h: the file that keeps a player's or a server's secret key.
#pragma once

#include "base/error.h"
#include "protocol/auth.h"

// On failure `identity` is untouched.
bool key_file_read(const char *path, Identity *identity, Error *error);
// The file appears whole, and only its owner may read it. One that is already there stays, and that
// counts as success: another program may have been first, so read it back.
bool key_file_create(const char *path, const char *comment, const Identity *identity, Error *error);
