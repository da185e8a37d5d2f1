#include "platform/windows/socket.h"

// Before main, since even reading an address needs it.
__attribute__((constructor)) static void start_winsock(void) {
    WSADATA unused;
    WSAStartup(MAKEWORD(2, 2), &unused);
}

SOCKET socket_open(int family, int type) {
    const SOCKET handle =
        WSASocketW(family, type, 0, NULL, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    if (handle != INVALID_SOCKET) {
        ioctlsocket(handle, (long)FIONBIO, &(u_long){1});
    }
    return handle;
}

Win32Words socket_words(int code) {
    // Windows's own sentence for this commonest failure never says that the port is taken.
    return code == WSAEADDRINUSE ? (Win32Words){"Address already in use"}
                                 : win32_words((DWORD)code);
}
