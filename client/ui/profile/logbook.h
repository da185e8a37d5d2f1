// logbook.h: what the game remembers by itself: recent servers, and which hints have been shown.
#pragma once

#include "net/address.h"

enum { MAX_RECENT_SERVERS = 8 };

// Each way of playing has its own controls to learn.
typedef enum { SCHEME_FLYING, SCHEME_DRIVING, SCHEME_JUMPING, SCHEME_COUNT } ControlScheme;

// Zeroed is a first run.
typedef struct {
    uint32_t recent_count;
    Endpoint recent[MAX_RECENT_SERVERS]; // the newest first
    bool learned[SCHEME_COUNT];
} Logbook;

void logbook_add_server(Logbook *logbook, const Endpoint *server);
bool logbook_load(Logbook *logbook, const char *path, Error *error);
bool logbook_save(const Logbook *logbook, const char *path, Error *error);
