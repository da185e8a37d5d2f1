// error.h: why something failed, as a sentence for the person who can fix it.
#pragma once

#include <stdbool.h>

// MinGW's gcc takes "printf" for Microsoft's formats, which the Windows build does not use.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif

typedef enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_BAD_USAGE = 2, EXIT_INCONCLUSIVE = 3 } ExitCode;

typedef struct {
    char message[512];
} Error;

// Both return false, so that a failing function can end with `return error_set(...)`.
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
// Puts context, such as a file and line, in front of the message.
bool error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
