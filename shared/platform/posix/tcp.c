#include "platform/tcp.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

#include "platform/sockets/socket_address.h"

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

TcpArrival tcp_accept(intptr_t listener, intptr_t *handle, Address *peer) {
    SocketAddress system = {0};
    socklen_t size = sizeof system;
    *handle = accept4((int)listener, &system.any, &size, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (*handle < 0) {
        const bool is_short =
            errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM;
        return is_short ? TCP_NO_RESOURCES : TCP_NONE_WAITING;
    }
    *peer = socket_address_read(&system.any);
    return TCP_ARRIVED;
}

void tcp_keep_no_backlog(intptr_t handle) {
    setsockopt((int)handle, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){1}, sizeof(int));
    setsockopt((int)handle, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
}

void tcp_hang_up(intptr_t handle) {
    shutdown((int)handle, SHUT_RDWR);
}
