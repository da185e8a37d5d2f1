#include "platform/program.h"

#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "platform/folder.h"

// NOLINTNEXTLINE(*-non-const-global-variables): atexit passes no context
static UINT former_code_page;

static void restore_code_page(void) {
    fflush(stdout);
    SetConsoleOutputCP(former_code_page);
}

static bool leads_somewhere(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

// Windows gives the game no console, so that a double click opens none. It borrows the one that it
// was started from, or else logs to a file.
static void find_somewhere_to_print(void) {
    const bool has_output = leads_somewhere(STD_OUTPUT_HANDLE);
    const bool has_errors = leads_somewhere(STD_ERROR_HANDLE);
    if (has_output && has_errors) {
        return;
    }
    const bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) || GetConsoleCP() != 0;
    if (!has_output) {
        freopen(has_console ? "CONOUT$" : "NUL", "wb", stdout);
    }
    if (!has_errors) {
        const Path log = folder_user_file(FOLDER_STATE, "last-run.log");
        Error unused;
        const bool logs = !has_console && folder_create_for(log.text, &unused);
        freopen(logs ? log.text : "CONOUT$", "wb", stderr);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): as program.h has it
char **program_start(int *count, char **arguments) {
    (void)count;
    find_somewhere_to_print();
    // The same bytes as on Linux, with no carriage returns added.
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
    former_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
    }
    return arguments;
}

const char *program_variable(const char *name) {
    return getenv(name);
}

const char *program_user_name(void) {
    const char *name = getenv("USERNAME");
    return name != NULL ? name : "";
}

bool program_folder(char *out, size_t capacity) {
    const DWORD length = GetModuleFileNameA(NULL, out, (DWORD)capacity);
    if (length == 0 || length >= capacity) {
        return false;
    }
    win32_forward_slashes(out);
    *strrchr(out, '/') = '\0';
    return true;
}
