// socket.h: what UDP and TCP share on Winsock.
#pragma once

#include "platform/sockets/socket_address.h"
#include "platform/windows/win32.h"

// It never blocks, and no child inherits it. INVALID_SOCKET on failure.
SOCKET socket_open(int family, int type);
// What WSAGetLastError's code means.
Win32Words socket_words(int code);
