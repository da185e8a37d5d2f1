#include "platform/tcp.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "platform/posix/socket_address.h"

intptr_t tcp_listen(Address *address, Error *error) {
    SocketAddress system;
    socklen_t size = socket_address_write(*address, false, &system);
    const int fd = socket(system.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(fd, &system.any, size) == 0 && listen(fd, SOMAXCONN) == 0 &&
        getsockname(fd, &system.any, &size) == 0) {
        *address = socket_address_read(&system.any);
        return fd;
    }
    error_set(error, "%s", strerror(errno));
    if (fd >= 0) {
        close(fd);
    }
    return -1;
}

void tcp_close(intptr_t handle) {
    close((int)handle);
}
