#include "client/ui/profile/logbook.h"

#include <string.h>

#include "platform/folder.h"
#include "protocol/protocol.h"
#include "settings/stored_format.h"

static const char *const scheme_names[SCHEME_COUNT] = {"flying", "driving", "jumping"};

void logbook_add_server(Logbook *logbook, const Endpoint *server) {
    const Logbook before = *logbook;
    logbook->recent[0] = *server;
    logbook->recent_count = 1;
    for (uint32_t i = 0; i < before.recent_count; i++) {
        const Endpoint *old = &before.recent[i];
        const bool same = old->port == server->port && strcmp(old->host, server->host) == 0;
        if (!same && logbook->recent_count < MAX_RECENT_SERVERS) {
            logbook->recent[logbook->recent_count++] = *old;
        }
    }
}

static bool take_line(void *context, const Setting *setting, Error *error) {
    Logbook *logbook = context;
    if (stored_format_is_key(setting)) {
        return stored_format_check(setting, error);
    }
    if (strcmp(setting->key, "server") == 0 && logbook->recent_count < MAX_RECENT_SERVERS) {
        if (!endpoint_parse(setting->value, DEFAULT_PORT, &logbook->recent[logbook->recent_count],
                            error)) {
            return false;
        }
        logbook->recent_count++;
    }
    for (ControlScheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        logbook->learned[scheme] |= strcmp(setting->key, "learned") == 0 &&
                                    strcmp(setting->value, scheme_names[scheme]) == 0;
    }
    return true;
}

bool logbook_load(Logbook *logbook, const char *path, Error *error) {
    *logbook = (Logbook){0};
    return !file_may_exist(path) || settings_read(path, take_line, logbook, error);
}

static void write_logbook(FILE *file, const void *context) {
    const Logbook *logbook = context;
    stored_format_write(file, "Recent servers, and the hints that Sortie has shown.");
    for (uint32_t i = 0; i < logbook->recent_count; i++) {
        settings_write_line(file, "server", endpoint_text(&logbook->recent[i]).text);
    }
    for (ControlScheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        if (logbook->learned[scheme]) {
            settings_write_line(file, "learned", scheme_names[scheme]);
        }
    }
}

bool logbook_save(const Logbook *logbook, const char *path, Error *error) {
    return file_save(path, FILE_REPLACE, write_logbook, logbook, error);
}
