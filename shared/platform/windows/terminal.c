#include "platform/terminal.h"

#include "platform/windows/win32.h"

#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "platform/transcode.h"

enum { READ_BYTES = 4096, CTRL_Z = 0x1A };

typedef struct {
    DWORD capacity, size;
    char bytes[READ_BYTES];
} Reading;

// A console gives letters beyond ASCII only as UTF-16.
static DWORD read_console(HANDLE console, char *bytes, DWORD capacity) {
    wchar_t wide[READ_BYTES / MOST_UTF8_PER_BYTE];
    DWORD count = 0;
    // Ctrl-C ends a read with nothing.
    while (ReadConsoleW(console, wide, capacity / MOST_UTF8_PER_BYTE, &count, NULL) && count == 0 &&
           GetLastError() == ERROR_OPERATION_ABORTED) {
        SetLastError(ERROR_SUCCESS);
    }
    if (count == 0 || wide[0] == CTRL_Z) {
        return 0;
    }
    return (DWORD)WideCharToMultiByte(CP_UTF8, 0, wide, (int)count, bytes, (int)capacity, NULL,
                                      NULL);
}

static DWORD WINAPI read_input(void *context) {
    Reading *reading = context;
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    if (GetConsoleMode(input, &(DWORD){0})) {
        reading->size = read_console(input, reading->bytes, reading->capacity);
    } else {
        // An empty write to a pipe, which .NET's programs make, is not its end.
        while (ReadFile(input, reading->bytes, reading->capacity, &reading->size, NULL) &&
               reading->size == 0 && GetFileType(input) == FILE_TYPE_PIPE) {
            Sleep(1);
        }
    }
    return 0;
}

// Standard input cannot be waited on, so a thread reads it, and an interrupt abandons that thread.
size_t terminal_read(char *bytes, size_t capacity, const Wakeup *interrupt) {
    Reading *reading = memory_alloc(1, sizeof *reading);
    reading->capacity = capacity < READ_BYTES ? (DWORD)capacity : READ_BYTES;
    const HANDLE awaited[] = {interrupt->event,
                              CreateThread(NULL, 0, read_input, reading, 0, NULL)};
    const DWORD first = WaitForMultipleObjects(2, awaited, FALSE, INFINITE);
    CloseHandle(awaited[1]);
    if (first == WAIT_OBJECT_0) {
        return 0;
    }
    const size_t size = reading->size;
    memcpy(bytes, reading->bytes, size);
    free(reading);
    return size;
}

void terminal_write(FILE *stream, const char *bytes, size_t size) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library keeps handles as numbers
    HANDLE output = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD written = 0;
    while (size > 0 && WriteFile(output, bytes, (DWORD)size, &written, NULL) && written > 0) {
        bytes += written;
        size -= written;
    }
}
