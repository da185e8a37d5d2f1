// state_folder.h: where a server keeps its database and its control socket.
#pragma once

#include "base/error.h"

enum { PATH_BYTES = 1024 };

// The folder of the packaged service.
#define SERVICE_STATE_FOLDER "/var/lib/sortie"

// systemd's $STATE_DIRECTORY, or else the user's by the XDG convention. False if there is no home.
bool state_folder_default(char out[PATH_BYTES]);
// Makes the folder and its parents, for their owner only.
bool state_folder_create(const char *folder, Error *error);
// Fails as that would, but makes nothing.
bool state_folder_check(const char *folder, Error *error);
