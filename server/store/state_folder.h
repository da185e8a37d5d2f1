// state_folder.h: where a server keeps its database and its control socket.
#pragma once

#include "platform/folder.h"

// The folder of the packaged service.
#define SERVICE_STATE_FOLDER "/var/lib/sortie"

// Makes the folder and its parents, for their owner only.
bool state_folder_create(const char *folder, Error *error);
// Fails as that would, but makes nothing.
bool state_folder_check(const char *folder, Error *error);
