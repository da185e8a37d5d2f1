#include "platform/tcp.h"

#include "platform/windows/socket.h"

intptr_t tcp_listen(Address *address, Error *error) {
    SocketAddress system;
    socklen_t size = socket_address_write(*address, false, &system);
    const SOCKET handle = socket_open(system.any.sa_family, SOCK_STREAM);
    if (handle != INVALID_SOCKET && bind(handle, &system.any, size) == 0 &&
        listen(handle, SOMAXCONN) == 0 && getsockname(handle, &system.any, &size) == 0) {
        *address = socket_address_read(&system.any);
        return (intptr_t)handle;
    }
    error_set(error, "%s", socket_words(WSAGetLastError()).text);
    if (handle != INVALID_SOCKET) {
        closesocket(handle);
    }
    return -1;
}

void tcp_close(intptr_t handle) {
    closesocket((SOCKET)handle);
}

void tcp_hang_up(intptr_t handle) {
    shutdown((SOCKET)handle, SD_BOTH);
}

TcpArrival tcp_accept(intptr_t listener, intptr_t *handle, Address *peer) {
    SocketAddress system = {0};
    // Like the listener, it never blocks.
    const SOCKET accepted = accept((SOCKET)listener, &system.any, &(int){sizeof system});
    if (accepted == INVALID_SOCKET) {
        const bool is_short = WSAGetLastError() == WSAEMFILE || WSAGetLastError() == WSAENOBUFS;
        return is_short ? TCP_NO_RESOURCES : TCP_NONE_WAITING;
    }
    *handle = (intptr_t)accepted;
    *peer = socket_address_read(&system.any);
    return TCP_ARRIVED;
}

// Windows cannot tell unsent bytes from unacknowledged ones, so a small buffer bounds both.
void tcp_keep_no_backlog(intptr_t handle) {
    enum { BUFFER_BYTES = 16 << 10 };
    setsockopt((SOCKET)handle, SOL_SOCKET, SO_SNDBUF, (const char *)&(int){BUFFER_BYTES},
               sizeof(int));
    setsockopt((SOCKET)handle, IPPROTO_TCP, TCP_NODELAY, (const char *)&(int){1}, sizeof(int));
}
