// arenas.h: the servers that systemd runs as sortie-server@NAME.
#pragma once

#include "platform/file.h"

#define ARENA_SETTINGS_FOLDER "/etc/sortie"          // holds NAME.ini
#define ARENA_STATE_FOLDERS "/var/lib/sortie-server" // holds NAME

enum { ARENA_NAME_BYTES = 128 };

typedef struct {
    const char *settings, *states;
} ArenaFolders;

#define PACKAGED_ARENAS ((ArenaFolders){ARENA_SETTINGS_FOLDER, ARENA_STATE_FOLDERS})

typedef struct {
    char text[256];
} ArenaNames;

// An option's `parse`, for a field of ARENA_NAME_BYTES.
bool arena_parse_name(void *field, const char *text, Error *error);
// Those that have settings and have run, with commas between. Empty if there is none.
ArenaNames arena_names(ArenaFolders folders);
// False, and names the others, if no arena of this name has run.
bool arena_find_state(ArenaFolders folders, const char *name, char out[PATH_BYTES], Error *error);
