#include "platform/control.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/file.h"
#include "platform/posix/waiting.h"

#define NAME_START "control-"
#define NAME_FORMAT NAME_START "%u.sock"

enum { BACKLOG = 64, RETRY_MS = 1000 };

struct ControlListener {
    int fd;
    uint16_t port;
    char folder[PATH_BYTES];
    char path[PATH_BYTES + 32];
};

struct ControlConnection {
    int fd;
};

typedef enum { SOCKET_CONNECT, SOCKET_BIND } SocketUse;

static int open_socket(const char *folder, uint16_t port, SocketUse use) {
    const int folder_fd = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder_fd < 0) {
        return -1;
    }
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const int room = sizeof address.sun_path;
    // An address holds about 100 bytes, so a deep folder is reached through its descriptor.
    if (snprintf(address.sun_path, (size_t)room, "%s/" NAME_FORMAT, folder, port) >= room) {
        snprintf(address.sun_path, (size_t)room, "/proc/self/fd/%d/" NAME_FORMAT, folder_fd, port);
    }
    const struct sockaddr *name = (const struct sockaddr *)&address;
    const int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    // The file takes the socket's mode, so it is never open to others, even briefly.
    const bool opened = fd >= 0 && fchmod(fd, S_IRUSR | S_IWUSR) == 0 &&
                        (use == SOCKET_BIND ? bind(fd, name, sizeof address)
                                            : connect(fd, name, sizeof address)) == 0;
    const int cause = errno;
    close(folder_fd);
    if (!opened && fd >= 0) {
        close(fd);
    }
    errno = cause;
    return opened ? fd : -1;
}

// NULL for -1.
static ControlConnection *connection_from(int fd) {
    if (fd < 0) {
        return NULL;
    }
    ControlConnection *connection = memory_alloc(1, sizeof *connection);
    connection->fd = fd;
    return connection;
}

// ---- The server's end ----

// Returns the socket, or -1.
static int take_name(const ControlListener *listener, Error *error) {
    const int rival = open_socket(listener->folder, listener->port, SOCKET_CONNECT);
    if (rival >= 0) {
        close(rival);
        error_set(error, "another server has %s; give this one its own state-dir", listener->path);
        return -1;
    }
    if (errno == ECONNREFUSED) {
        unlink(listener->path);
    }
    const int fd = open_socket(listener->folder, listener->port, SOCKET_BIND);
    if (fd >= 0 && listen(fd, BACKLOG) == 0) {
        return fd;
    }
    error_set(error, "cannot make %s: %s", listener->path, strerror(errno));
    if (fd >= 0) {
        close(fd);
    }
    return -1;
}

ControlListener *control_listen(const char *folder, uint16_t port, Error *error) {
    ControlListener *listener = memory_alloc(1, sizeof *listener);
    listener->port = port;
    text_copy(listener->folder, sizeof listener->folder, folder);
    snprintf(listener->path, sizeof listener->path, "%s/" NAME_FORMAT, folder, port);
    listener->fd = take_name(listener, error);
    if (listener->fd < 0) {
        free(listener);
        return NULL;
    }
    return listener;
}

void control_stop_listening(ControlListener *listener) {
    unlink(listener->path);
    close(listener->fd);
    free(listener);
}

bool control_restore(ControlListener *listener) {
    Error unused;
    const int fd = file_exists(listener->path) ? -1 : take_name(listener, &unused);
    if (fd >= 0) {
        close(listener->fd);
        listener->fd = fd;
    }
    return fd >= 0;
}

// The socket's mode already says this, but anyone who may write to the folder could change it.
static bool peer_is_owner(int client) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(client, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           (peer.uid == geteuid() || peer.uid == 0);
}

ControlConnection *control_accept(ControlListener *listener, const Wakeup *interrupt,
                                  int32_t timeout_ms) {
    const Readiness found = await_readable(listener->fd, interrupt, timeout_ms);
    if (!found.is_readable || found.is_interrupted) {
        return NULL;
    }
    const int fd = accept4(listener->fd, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (fd < 0) {
        // Out of descriptors, the listener stays readable.
        wakeup_wait(interrupt, errno == EAGAIN ? 0 : RETRY_MS);
    } else if (!peer_is_owner(fd)) {
        close(fd);
        return NULL;
    }
    return connection_from(fd);
}

// ---- Either end ----

ControlReading control_read(ControlConnection *connection, char *bytes, size_t capacity,
                            size_t *size, const Wakeup *interrupt, int32_t timeout_ms) {
    *size = 0;
    const Readiness found = await_readable(connection->fd, interrupt, timeout_ms);
    if (!found.is_readable || found.is_interrupted) {
        return CONTROL_SILENT;
    }
    const ssize_t got = read(connection->fd, bytes, capacity);
    if (got < 0) {
        return errno == EAGAIN || errno == EINTR ? CONTROL_READ : CONTROL_BROKEN;
    }
    *size = (size_t)got;
    return got > 0 ? CONTROL_READ : CONTROL_ENDED;
}

bool control_write(ControlConnection *connection, const char *bytes, size_t size,
                   int32_t patience_ms) {
    return write_fully(connection->fd, bytes, size, patience_ms);
}

bool control_has_hung_up(const ControlConnection *connection) {
    struct pollfd watched = {.fd = connection->fd};
    return poll(&watched, 1, 0) > 0;
}

void control_close(ControlConnection *connection) {
    close(connection->fd);
    free(connection);
}

// ---- The client's end ----

ControlConnection *control_connect(const char *folder, uint16_t port) {
    return connection_from(open_socket(folder, port, SOCKET_CONNECT));
}

// 0 for a name that is not a socket's.
static uint16_t port_in_name(const char *file_name) {
    if (strncmp(file_name, NAME_START, strlen(NAME_START)) != 0) {
        return 0;
    }
    char *end = NULL;
    const unsigned long port = strtoul(file_name + strlen(NAME_START), &end, 10);
    return strcmp(end, ".sock") == 0 && port <= UINT16_MAX ? (uint16_t)port : 0;
}

void control_list(const char *folder, void (*visit)(uint16_t port, void *context), void *context) {
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return;
    }
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        const uint16_t port = port_in_name(entry->d_name);
        if (port != 0) {
            visit(port, context);
        }
    }
    closedir(listing);
}
