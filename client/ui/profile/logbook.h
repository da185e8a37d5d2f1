// logbook.h: what the game remembers by itself: recent and favourite servers, hints shown, and
// personal bests.
#pragma once

#include "client/ui/profile/bests.h"
#include "net/address.h"

enum { MAX_RECENT_SERVERS = 8, MAX_FAVOURITES = 32 };

// Each way of playing has its own controls to learn.
typedef enum { SCHEME_FLYING, SCHEME_DRIVING, SCHEME_JUMPING, SCHEME_COUNT } ControlScheme;

// What a tip teaches in play, the most pressing first.
typedef enum { LESSON_DODGE, LESSON_HEAT, LESSON_LOCK, LESSON_PICKUP, LESSON_COUNT } Lesson;

// Zeroed is a first run.
typedef struct {
    uint32_t recent_count;
    Endpoint recent[MAX_RECENT_SERVERS]; // the newest first
    uint32_t favourite_count;
    Endpoint favourites[MAX_FAVOURITES];
    bool learned[SCHEME_COUNT];
    bool lessons[LESSON_COUNT];
    Bests bests;
} Logbook;

void logbook_add_server(Logbook *logbook, const Endpoint *server);
bool logbook_is_favourite(const Logbook *logbook, const Endpoint *server);
// False if there is no room for another.
bool logbook_toggle_favourite(Logbook *logbook, const Endpoint *server);
bool logbook_load(Logbook *logbook, const char *path, Error *error);
bool logbook_save(const Logbook *logbook, const char *path, Error *error);
