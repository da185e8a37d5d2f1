#include "platform/windows/win32.h"

#include <sddl.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

Win32Words win32_words(DWORD code) {
    Win32Words words;
    size_t length = FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                       FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                   NULL, code, 0, words.text, sizeof words.text, NULL);
    while (length > 0 && strchr(". \r\n", words.text[length - 1]) != NULL) {
        words.text[--length] = '\0';
    }
    if (length == 0) {
        snprintf(words.text, sizeof words.text, "Windows error %lu", code);
    }
    return words;
}

bool win32_fail(Error *error) {
    return error_set(error, "%s", win32_words(GetLastError()).text);
}

void win32_forward_slashes(char *path) {
    for (char *slash = strchr(path, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
}

SECURITY_ATTRIBUTES win32_private_access(void) {
    SECURITY_ATTRIBUTES access = {.nLength = sizeof access};
    union {
        TOKEN_USER token;
        char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } user;
    char *name = NULL;
    HANDLE token = NULL;
    if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) &&
        GetTokenInformation(token, TokenUser, &user, sizeof user, &(DWORD){0}) &&
        ConvertSidToStringSidA(user.token.User.Sid, &name)) {
        // Inherits nothing, and allows all to this user alone, also in what a folder will hold.
        char rule[256];
        snprintf(rule, sizeof rule, "D:P(A;OICI;FA;;;%s)", name);
        ConvertStringSecurityDescriptorToSecurityDescriptorA(rule, SDDL_REVISION_1,
                                                             &access.lpSecurityDescriptor, NULL);
    }
    LocalFree(name);
    CloseHandle(token);
    return access;
}

wchar_t *win32_widen(const char *text) {
    const int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = memory_alloc((size_t)count + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}
