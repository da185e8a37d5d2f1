// win32.h: Windows's own headers, and what every file of this folder needs beside them.
//
// The programs' manifest makes UTF-8 the code page, so the functions that end in A take UTF-8.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <winsock2.h>

#include <windows.h>
#include <ws2tcpip.h>

#include "platform/wakeup.h"

struct Wakeup {
    HANDLE event;
};

typedef struct {
    char text[256];
} Win32Words;

// What GetLastError's or WSAGetLastError's code means, with no full stop.
Win32Words win32_words(DWORD code);
// Sets the error to the words for GetLastError. Returns false.
bool win32_fail(Error *error);
// Turns each backslash into '/'.
void win32_forward_slashes(char *path);
// For a new file or folder that only the user may open. LocalFree its descriptor, which
// is NULL on failure.
SECURITY_ATTRIBUTES win32_private_access(void);
// From UTF-8; a bad byte becomes U+FFFD. The caller frees it.
wchar_t *win32_widen(const char *text);
