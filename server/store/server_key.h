// server_key.h: `server.key` in the state folder, which players know the server by.
#pragma once

#include "platform/log.h"
#include "protocol/auth.h"
#include "server/store/state_folder.h"

typedef struct {
    char text[PATH_BYTES + sizeof "/server.key"];
} ServerKeyPath;

ServerKeyPath server_key_path(const char *folder);

// False if the file is there but of no use. Warns if others may read it. Changes nothing.
bool server_key_check(const char *folder, const Logger *log, Error *error);
// Reads the file, making it first if there is none. If none can be made, or `folder` is empty, it
// warns and gives a new key.
bool server_key_open(const char *folder, const Logger *log, Identity *identity, Error *error);
// Writes the key in use again if its file is missing.
void server_key_restore(const char *folder, const Identity *identity, const Logger *log);
