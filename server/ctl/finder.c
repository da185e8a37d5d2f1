#include "server/ctl/finder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "platform/file.h"
#include "protocol/protocol.h"
#include "server/ctl/arenas.h"
#include "server/store/state_folder.h"

typedef struct {
    const char *folder;
    uint32_t count;
    uint16_t last_port;
    char ports[128];
} LiveServers;

// A killed server leaves its socket behind, so only those that answer count.
static bool answers(const char *folder, uint16_t port) {
    ControlConnection *connection = control_connect(folder, port);
    if (connection == NULL) {
        return false;
    }
    control_close(connection);
    return true;
}

static void note_if_live(uint16_t port, void *context) {
    LiveServers *live = context;
    if (answers(live->folder, port)) {
        const size_t used = strlen(live->ports);
        snprintf(live->ports + used, sizeof live->ports - used, "%s%u", used ? ", " : "", port);
        live->last_port = port;
        live->count++;
    }
}

static LiveServers list_live_servers(const char *folder) {
    LiveServers live = {.folder = folder};
    control_list(folder, note_if_live, &live);
    return live;
}

// Returns false if there is no sign of that server here. Otherwise `*found` leads to it, or is
// NULL.
static bool search_folder(const char *folder, uint16_t port, ControlConnection **found,
                          Error *error) {
    *found = control_connect(folder, port != 0 ? port : DEFAULT_PORT);
    if (*found != NULL) {
        return true;
    }
    if (errno != ENOENT && errno != ECONNREFUSED && errno != ENOTDIR) {
        error_set(error, "cannot reach a server in %s: %s%s", folder, strerror(errno),
                  errno == EACCES ? "; only its owner may, so try sudo" : "");
        return true;
    }
    const LiveServers live = port == 0 ? list_live_servers(folder) : (LiveServers){0};
    if (live.count == 1) {
        *found = control_connect(folder, live.last_port);
        return *found != NULL;
    }
    if (live.count > 1) {
        error_set(error, "servers run on ports %s; choose one with --port", live.ports);
    }
    return live.count > 1;
}

ControlConnection *finder_connect(const char *folder, uint16_t port, Error *error) {
    const bool is_given = folder[0] != '\0';
    char usual[PATH_BYTES];
    if (!is_given) {
        folder = folder_server_state(usual) ? usual : SERVICE_STATE_FOLDER;
    }
    const bool tries_service = !is_given && strcmp(folder, SERVICE_STATE_FOLDER) != 0;
    ControlConnection *found = NULL;
    if (!search_folder(folder, port, &found, error) &&
        !(tries_service && search_folder(SERVICE_STATE_FOLDER, port, &found, error))) {
        char on_port[32];
        snprintf(on_port, sizeof on_port, " on port %u", port);
        const ArenaNames arenas = is_given ? (ArenaNames){""} : arena_names(PACKAGED_ARENAS);
        error_set(error, "no server is running%s with its state in %s%s%s%s",
                  port != 0 ? on_port : "", folder,
                  tries_service ? " or " SERVICE_STATE_FOLDER : "",
                  arenas.text[0] != '\0' ? "; --arena chooses one of: " : "", arenas.text);
    }
    return found;
}

static bool has_server(const char *folder, uint16_t port) {
    return port == 0 ? list_live_servers(folder).count > 0 : answers(folder, port);
}

bool finder_locate_database(const char *folder, uint16_t port, DatabasePath *path, Error *error) {
    char usual[PATH_BYTES];
    if (folder[0] != '\0' || !folder_server_state(usual)) {
        *path = database_path(folder[0] != '\0' ? folder : SERVICE_STATE_FOLDER);
        return true;
    }
    const DatabasePath own = database_path(usual);
    const DatabasePath service = database_path(SERVICE_STATE_FOLDER);
    *path = own;
    if (has_server(usual, port)) {
        return true;
    }
    if (has_server(SERVICE_STATE_FOLDER, port) ||
        (!file_exists(own.text) && file_exists(SERVICE_STATE_FOLDER))) {
        *path = service;
        return true;
    }
    if (port != 0) {
        return error_set(error, "no server is running on port %u; choose with --state-dir", port);
    }
    return !file_exists(SERVICE_STATE_FOLDER) || file_is_same(own.text, service.text) ||
           error_set(error,
                     "there is state in both %s and " SERVICE_STATE_FOLDER
                     "; choose with --state-dir",
                     usual);
}
