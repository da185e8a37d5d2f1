#include "client/ui/profile/logbook.h"

#include <string.h>

#include "platform/folder.h"
#include "protocol/protocol.h"
#include "settings/stored_format.h"

static const char *const scheme_names[SCHEME_COUNT] = {"flying", "driving", "jumping"};
static const char *const lesson_names[LESSON_COUNT] = {"dodging", "cooling", "locking", "pickups"};

void logbook_add_server(Logbook *logbook, const Endpoint *server) {
    const Logbook before = *logbook;
    logbook->recent[0] = *server;
    logbook->recent_count = 1;
    for (uint32_t i = 0; i < before.recent_count; i++) {
        const Endpoint *old = &before.recent[i];
        if (!endpoint_equal(old, server) && logbook->recent_count < MAX_RECENT_SERVERS) {
            logbook->recent[logbook->recent_count++] = *old;
        }
    }
}

static uint32_t favourite_index(const Logbook *logbook, const Endpoint *server) {
    uint32_t index = 0;
    while (index < logbook->favourite_count &&
           !endpoint_equal(&logbook->favourites[index], server)) {
        index++;
    }
    return index;
}

bool logbook_is_favourite(const Logbook *logbook, const Endpoint *server) {
    return favourite_index(logbook, server) < logbook->favourite_count;
}

bool logbook_toggle_favourite(Logbook *logbook, const Endpoint *server) {
    const uint32_t index = favourite_index(logbook, server);
    if (index < logbook->favourite_count) {
        logbook->favourites[index] = logbook->favourites[--logbook->favourite_count];
    } else if (index < MAX_FAVOURITES) {
        logbook->favourites[logbook->favourite_count++] = *server;
    }
    return index < MAX_FAVOURITES;
}

static bool take_line(void *context, const Setting *setting, Error *error) {
    Logbook *logbook = context;
    if (stored_format_is_key(setting)) {
        return stored_format_check(setting, error);
    }
    if (strcmp(setting->key, "server") == 0 && logbook->recent_count < MAX_RECENT_SERVERS) {
        if (!endpoint_parse_server(setting->value, &logbook->recent[logbook->recent_count],
                                   error)) {
            return false;
        }
        logbook->recent_count++;
    }
    if (strcmp(setting->key, "favourite") == 0 && logbook->favourite_count < MAX_FAVOURITES) {
        if (!endpoint_parse_server(setting->value, &logbook->favourites[logbook->favourite_count],
                                   error)) {
            return false;
        }
        logbook->favourite_count++;
    }
    bests_take_line(&logbook->bests, setting);
    for (ControlScheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        logbook->learned[scheme] |= strcmp(setting->key, "learned") == 0 &&
                                    strcmp(setting->value, scheme_names[scheme]) == 0;
    }
    for (Lesson lesson = 0; lesson < LESSON_COUNT; lesson++) {
        logbook->lessons[lesson] |= strcmp(setting->key, "learned") == 0 &&
                                    strcmp(setting->value, lesson_names[lesson]) == 0;
    }
    return true;
}

bool logbook_load(Logbook *logbook, const char *path, Error *error) {
    *logbook = (Logbook){0};
    return !file_may_exist(path) || settings_read(path, take_line, logbook, error);
}

static void write_logbook(FILE *file, const void *context) {
    const Logbook *logbook = context;
    stored_format_write(file, "Recent servers, the hints that Sortie has shown, and your bests.");
    for (uint32_t i = 0; i < logbook->recent_count; i++) {
        settings_write_line(file, "server", endpoint_text(&logbook->recent[i]).text);
    }
    for (uint32_t i = 0; i < logbook->favourite_count; i++) {
        settings_write_line(file, "favourite", endpoint_text(&logbook->favourites[i]).text);
    }
    for (ControlScheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        if (logbook->learned[scheme]) {
            settings_write_line(file, "learned", scheme_names[scheme]);
        }
    }
    for (Lesson lesson = 0; lesson < LESSON_COUNT; lesson++) {
        if (logbook->lessons[lesson]) {
            settings_write_line(file, "learned", lesson_names[lesson]);
        }
    }
    bests_write(file, &logbook->bests);
}

bool logbook_save(const Logbook *logbook, const char *path, Error *error) {
    return file_save(path, FILE_REPLACE, write_logbook, logbook, error);
}
