#include "platform/child.h"

#include "platform/windows/win32.h"

#include <stdlib.h>

#include "base/memory.h"
#include "platform/file.h"
#include "platform/line_buffer.h"
#include "platform/program.h"

enum { PIPE_BYTES = 64 << 10, STOP_PATIENCE_MS = 3000 };
enum { INPUT_PIPE = CHILD_STREAM_COUNT, PIPE_COUNT }; // after the ChildStreams

struct Child {
    HANDLE process;
    HANDLE pipes[PIPE_COUNT];
    LineBuffer buffers[CHILD_STREAM_COUNT];
};

// As the child's C library will split it again. The caller frees it.
static char *join_quoted(const char *const *arguments) {
    size_t capacity = 1;
    for (size_t i = 0; arguments[i] != NULL; i++) {
        capacity += 2 * strlen(arguments[i]) + strlen("\"\" ");
    }
    char *line = memory_alloc(capacity, 1);
    char *end = line;
    for (size_t i = 0; arguments[i] != NULL; i++) {
        *end++ = '"';
        for (const char *at = arguments[i]; *at != '\0'; at++) {
            // A backslash is an escape only in a run that leads up to a quotation mark.
            const char next = at[strspn(at, "\\")];
            if (next == '"' || next == '\0') {
                *end++ = '\\';
            }
            *end++ = *at;
        }
        *end++ = '"';
        *end++ = ' ';
    }
    return line;
}

// Returns 0, or Windows's code. The child inherits no handle but `theirs`, and has no console.
static DWORD launch(Child *child, const char *program, const char *const *arguments,
                    HANDLE theirs[PIPE_COUNT]) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXA startup = {
        .StartupInfo = {.cb = sizeof startup,
                        .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                        .hStdInput = theirs[INPUT_PIPE],
                        .hStdOutput = theirs[CHILD_STDOUT],
                        .hStdError = theirs[CHILD_STDERR]},
        .lpAttributeList = memory_alloc(1, size)};
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    char *line = join_quoted(arguments);
    PROCESS_INFORMATION started = {0};
    const bool has_started =
        UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  theirs, PIPE_COUNT * sizeof *theirs, NULL, NULL) &&
        CreateProcessA(program, line, NULL, NULL, TRUE,
                       DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, NULL, NULL,
                       &startup.StartupInfo, &started);
    const DWORD cause = has_started ? 0 : GetLastError();
    child->process = started.hProcess;
    CloseHandle(started.hThread);
    free(line);
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    free(startup.lpAttributeList);
    return cause;
}

// Returns 0, or Windows's code.
static DWORD launch_with_pipes(Child *child, const char *program, const char *const *arguments) {
    HANDLE theirs[PIPE_COUNT] = {0};
    DWORD cause = 0;
    for (int i = 0; i < PIPE_COUNT && cause == 0; i++) {
        HANDLE *reading = i == INPUT_PIPE ? &theirs[i] : &child->pipes[i];
        HANDLE *writing = i == INPUT_PIPE ? &child->pipes[i] : &theirs[i];
        const bool is_made =
            CreatePipe(reading, writing, NULL, PIPE_BYTES) &&
            SetHandleInformation(theirs[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        cause = is_made ? 0 : GetLastError();
    }
    SetNamedPipeHandleState(child->pipes[INPUT_PIPE], &(DWORD){PIPE_NOWAIT}, NULL, NULL);
    cause = cause != 0 ? cause : launch(child, program, arguments, theirs);
    for (int i = 0; i < PIPE_COUNT; i++) {
        CloseHandle(theirs[i]);
    }
    return cause;
}

static void release(Child *child) {
    for (int i = 0; i < PIPE_COUNT; i++) {
        CloseHandle(child->pipes[i]);
    }
    CloseHandle(child->process);
    free(child);
}

Child *child_start(const char *const *arguments, const char *variable, Error *error) {
    Path folder;
    Path program;
    snprintf(program.text, sizeof program.text, "%s/%s.exe",
             program_folder(folder.text, sizeof folder.text) ? folder.text : ".", arguments[0]);
    // The child copies our environment. getenv reads the C library's copy, which stays as it was.
    char name[128] = "";
    if (variable != NULL) {
        snprintf(name, sizeof name, "%.*s", (int)strcspn(variable, "="), variable);
        SetEnvironmentVariableA(name, strchr(variable, '=') + 1);
    }
    Child *child = memory_alloc(1, sizeof *child);
    const DWORD cause = launch_with_pipes(child, program.text, arguments);
    if (variable != NULL) {
        SetEnvironmentVariableA(name, getenv(name));
    }
    if (cause != 0) {
        release(child);
        error_set(error, "Cannot start %s.exe: %s.", arguments[0],
                  cause == ERROR_FILE_NOT_FOUND
                      ? "it is not beside sortie.exe, so extract the whole zip"
                      : win32_words(cause).text);
        return NULL;
    }
    return child;
}

bool child_read_line(Child *child, ChildStream stream, char line[CHILD_LINE_BYTES]) {
    LineBuffer *buffer = &child->buffers[stream];
    const DWORD room = (DWORD)(sizeof buffer->bytes - buffer->size);
    DWORD size = 0;
    if (room > 0 && PeekNamedPipe(child->pipes[stream], NULL, 0, NULL, &size, NULL) && size > 0 &&
        ReadFile(child->pipes[stream], buffer->bytes + buffer->size, min(size, room), &size,
                 NULL)) {
        buffer->size += size;
    }
    return line_buffer_take(buffer, line);
}

bool child_write_line(Child *child, const char *line) {
    const size_t size = strlen(line) + 1;
    char *bytes = memory_alloc(size + 1, 1);
    snprintf(bytes, size + 1, "%s\n", line);
    DWORD written = 0;
    WriteFile(child->pipes[INPUT_PIPE], bytes, (DWORD)size, &written, NULL);
    free(bytes);
    return written == size;
}

bool child_has_ended(Child *child, int *exit_code) {
    DWORD code = 0;
    const bool has_ended = WaitForSingleObject(child->process, 0) == WAIT_OBJECT_0 &&
                           GetExitCodeProcess(child->process, &code);
    *exit_code = (int)code;
    return has_ended;
}

void child_stop(Child *child) {
    if (child == NULL) {
        return;
    }
    CloseHandle(child->pipes[INPUT_PIPE]);
    child->pipes[INPUT_PIPE] = NULL;
    if (WaitForSingleObject(child->process, STOP_PATIENCE_MS) != WAIT_OBJECT_0) {
        TerminateProcess(child->process, EXIT_FAILED);
    }
    release(child);
}
