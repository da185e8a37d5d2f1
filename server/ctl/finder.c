#include "server/ctl/finder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "protocol/protocol.h"
#include "server/control/control_socket.h"
#include "server/store/state_folder.h"

typedef struct {
    uint32_t count;
    uint16_t last_port;
    char ports[128];
} LiveServers;

// A killed server leaves its socket behind, so only those that answer count.
static LiveServers list_live_servers(const char *folder) {
    LiveServers live = {0};
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return live;
    }
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        const uint16_t port = control_socket_port(entry->d_name);
        const int fd = port != 0 ? control_socket_connect(folder, port) : -1;
        if (fd >= 0) {
            close(fd);
            const size_t used = strlen(live.ports);
            snprintf(live.ports + used, sizeof live.ports - used, "%s%u", used ? ", " : "", port);
            live.last_port = port;
            live.count++;
        }
    }
    closedir(listing);
    return live;
}

// Returns false if there is no sign of that server here. Otherwise `*fd` is the socket, or -1.
static bool search_folder(const char *folder, uint16_t port, int *fd, Error *error) {
    *fd = control_socket_connect(folder, port != 0 ? port : DEFAULT_PORT);
    if (*fd >= 0) {
        return true;
    }
    if (errno != ENOENT && errno != ECONNREFUSED && errno != ENOTDIR) {
        error_set(error, "cannot reach a server in %s: %s%s", folder, strerror(errno),
                  errno == EACCES ? "; only its owner may, so try sudo" : "");
        return true;
    }
    const LiveServers live = port == 0 ? list_live_servers(folder) : (LiveServers){0};
    if (live.count == 1) {
        *fd = control_socket_connect(folder, live.last_port);
        return *fd >= 0;
    }
    if (live.count > 1) {
        error_set(error, "servers run on ports %s; choose one with --port", live.ports);
    }
    return live.count > 1;
}

int finder_connect(const char *folder, uint16_t port, Error *error) {
    const bool is_given = folder[0] != '\0';
    char usual[PATH_BYTES];
    if (!is_given) {
        folder = state_folder_default(usual) ? usual : SERVICE_STATE_FOLDER;
    }
    const bool tries_service = !is_given && strcmp(folder, SERVICE_STATE_FOLDER) != 0;
    int fd = -1;
    if (!search_folder(folder, port, &fd, error) &&
        !(tries_service && search_folder(SERVICE_STATE_FOLDER, port, &fd, error))) {
        char on_port[32];
        snprintf(on_port, sizeof on_port, " on port %u", port);
        error_set(error, "no server is running%s with its state in %s%s", port != 0 ? on_port : "",
                  folder, tries_service ? " or " SERVICE_STATE_FOLDER : "");
    }
    return fd;
}

static bool has_server(const char *folder, uint16_t port) {
    if (port == 0) {
        return list_live_servers(folder).count > 0;
    }
    const int fd = control_socket_connect(folder, port);
    if (fd >= 0) {
        close(fd);
    }
    return fd >= 0;
}

bool finder_locate_database(const char *folder, uint16_t port, DatabasePath *path, Error *error) {
    char usual[PATH_BYTES];
    if (folder[0] != '\0' || !state_folder_default(usual)) {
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
