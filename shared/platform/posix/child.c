#include "platform/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/line_buffer.h"
#include "platform/program.h"

enum { STOP_POLL_US = 5 * US_PER_MS, STOP_POLLS = 600 };

typedef struct {
    int descriptor;
    LineBuffer buffer;
} LineReader;

struct Child {
    pid_t pid;
    bool ended;
    int exit_code;
    int stdin_descriptor;
    LineReader readers[CHILD_STREAM_COUNT];
};

static Path find_program(const char *name) {
    Path folder;
    Path path = {""};
    if (program_folder(folder.text, sizeof folder.text)) {
        snprintf(path.text, sizeof path.text, "%s/%s", folder.text, name);
    }
    if (access(path.text, X_OK) != 0) {
        snprintf(path.text, sizeof path.text, "%s", name);
    }
    return path;
}

// Our environment with one variable set. The caller frees the list, but not its strings.
static const char **environment_with(const char *variable) {
    size_t count = 0;
    while (environ[count] != NULL) {
        count++;
    }
    const char **list = memory_alloc(count + 2, sizeof *list);
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (variable == NULL || strncmp(environ[i], variable, strcspn(variable, "=") + 1) != 0) {
            list[used++] = environ[i];
        }
    }
    list[used] = variable;
    return list;
}

// posix_spawn changes none of the strings, but its prototype is older than const.
static char *const *as_spawn_list(const char *const *list) {
    const union {
        const char *const *given;
        char *const *wanted;
    } pun = {list};
    return pun.wanted;
}

// Returns 0 or an errno.
static int spawn(pid_t *pid, const char *const *arguments, const char *variable,
                 const int standard[3]) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++) {
        posix_spawn_file_actions_adddup2(&actions, standard[i], i);
    }
    // In a group of its own, so that Ctrl-C reaches only us and we end it in good order.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const char **environment = environment_with(variable);
    const int cause = posix_spawnp(pid, find_program(arguments[0]).text, &actions, &attributes,
                                   as_spawn_list(arguments), as_spawn_list(environment));
    free(environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static void close_all(const int descriptors[3]) {
    for (int i = 0; i < 3; i++) {
        if (descriptors[i] >= 0) {
            close(descriptors[i]);
        }
    }
}

Child *child_start(const char *const *arguments, const char *variable, Error *error) {
    int ours[3] = {-1, -1, -1};
    int theirs[3] = {-1, -1, -1};
    int cause = 0;
    for (int i = 0; i < 3; i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) {
            cause = errno;
            break;
        }
        ours[i] = ends[i == STDIN_FILENO];
        theirs[i] = ends[i != STDIN_FILENO];
        fcntl(ours[i], F_SETFL, O_NONBLOCK);
    }
    pid_t pid = 0;
    cause = cause != 0 ? cause : spawn(&pid, arguments, variable, theirs);
    close_all(theirs);
    if (cause != 0) {
        close_all(ours);
        error_set(error, "Cannot start %s: %s.", arguments[0],
                  cause == ENOENT ? "it is neither beside sortie nor on PATH" : strerror(cause));
        return NULL;
    }
    Child *child = memory_alloc(1, sizeof *child);
    child->pid = pid;
    child->stdin_descriptor = ours[STDIN_FILENO];
    child->readers[CHILD_STDOUT].descriptor = ours[STDOUT_FILENO];
    child->readers[CHILD_STDERR].descriptor = ours[STDERR_FILENO];
    return child;
}

bool child_read_line(Child *child, ChildStream stream, char line[CHILD_LINE_BYTES]) {
    LineBuffer *buffer = &child->readers[stream].buffer;
    const ssize_t got = read(child->readers[stream].descriptor, buffer->bytes + buffer->size,
                             sizeof buffer->bytes - buffer->size);
    buffer->size += got > 0 ? (size_t)got : 0;
    return line_buffer_take(buffer, line);
}

bool child_write_line(Child *child, const char *line) {
    return dprintf(child->stdin_descriptor, "%s\n", line) > 0;
}

bool child_has_ended(Child *child, int *exit_code) {
    int status = 0;
    if (!child->ended && waitpid(child->pid, &status, WNOHANG) != 0) {
        child->ended = true;
        child->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    *exit_code = child->exit_code;
    return child->ended;
}

void child_stop(Child *child) {
    if (child == NULL) {
        return;
    }
    close(child->stdin_descriptor);
    int exit_code = 0;
    for (int poll = 0; poll < STOP_POLLS && !child_has_ended(child, &exit_code); poll++) {
        clock_sleep_until(clock_now_us() + STOP_POLL_US);
    }
    if (!child->ended) {
        kill(child->pid, SIGKILL);
        waitpid(child->pid, NULL, 0);
    }
    close(child->readers[CHILD_STDOUT].descriptor);
    close(child->readers[CHILD_STDERR].descriptor);
    free(child);
}
