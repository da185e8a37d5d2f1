#include "server/control/control_socket.h"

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

#include "base/file.h"
#include "server/store/state_folder.h"

#define NAME_START "control-"
#define NAME_FORMAT NAME_START "%u.sock"

enum { BACKLOG = 64 };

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

int control_socket_connect(const char *folder, uint16_t port) {
    return open_socket(folder, port, SOCKET_CONNECT);
}

int control_socket_listen(const char *folder, uint16_t port, Error *error) {
    const int rival = control_socket_connect(folder, port);
    if (rival >= 0) {
        close(rival);
        error_set(error, "another server has %s/" NAME_FORMAT "; give this one its own state-dir",
                  folder, port);
        return -1;
    }
    if (errno == ECONNREFUSED) {
        control_socket_remove(folder, port);
    }
    const int fd = open_socket(folder, port, SOCKET_BIND);
    if (fd >= 0 && listen(fd, BACKLOG) == 0) {
        return fd;
    }
    error_set(error, "cannot make %s/" NAME_FORMAT ": %s", folder, port, strerror(errno));
    if (fd >= 0) {
        close(fd);
    }
    return -1;
}

bool control_socket_exists(const char *folder, uint16_t port) {
    char path[PATH_BYTES + 32];
    snprintf(path, sizeof path, "%s/" NAME_FORMAT, folder, port);
    return file_exists(path);
}

void control_socket_remove(const char *folder, uint16_t port) {
    char path[PATH_BYTES + 32];
    snprintf(path, sizeof path, "%s/" NAME_FORMAT, folder, port);
    unlink(path);
}

uint16_t control_socket_port(const char *file_name) {
    if (strncmp(file_name, NAME_START, strlen(NAME_START)) != 0) {
        return 0;
    }
    char *end = NULL;
    const unsigned long port = strtoul(file_name + strlen(NAME_START), &end, 10);
    return strcmp(end, ".sock") == 0 && port <= UINT16_MAX ? (uint16_t)port : 0;
}

bool write_fully(int fd, const char *bytes, size_t size, int patience_ms) {
    while (size > 0) {
        const ssize_t written = write(fd, bytes, size);
        struct pollfd writable = {.fd = fd, .events = POLLOUT};
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR && (errno != EAGAIN || poll(&writable, 1, patience_ms) == 0)) {
            return false;
        }
    }
    return true;
}
