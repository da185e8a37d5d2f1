#include "client/ui/platform/platform.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <SDL.h>

#include "base/memory.h"
#include "client/ui/platform/user_dirs.h"

enum { STOP_POLL_MS = 5, STOP_POLLS = 600 };

void platform_start(void) {
    // Writing to a child that has died must fail, not end the game.
    signal(SIGPIPE, SIG_IGN);
}

const char *platform_user_name(void) {
    const char *name = getenv("USER");
    return name != NULL ? name : "";
}

static const struct {
    const char *variable, *under_home;
} folders[] = {
    [FOLDER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
    [FOLDER_DATA] = {"XDG_DATA_HOME", ".local/share"},
    [FOLDER_STATE] = {"XDG_STATE_HOME", ".local/state"},
    [FOLDER_PICTURES] = {"XDG_PICTURES_DIR", "Pictures"},
};

static const char *home_folder(void) {
    const char *home = getenv("HOME");
    return home != NULL ? home : ".";
}

// NULL if it is unset or relative, which the XDG specification says to ignore.
static const char *folder_in_environment(Folder folder) {
    const char *path = getenv(folders[folder].variable);
    return path != NULL && path[0] == '/' ? path : NULL;
}

static Path path_in(const char *folder, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

static Path usual_path(Folder folder, const char *name) {
    const char *chosen = folder_in_environment(folder);
    const Path under_home = path_in(home_folder(), folders[folder].under_home);
    return path_in(chosen != NULL ? chosen : under_home.text, name);
}

Path platform_path(Folder folder, const char *name) {
    const Path ours = path_in("sortie", name);
    if (folder == FOLDER_PICTURES && folder_in_environment(folder) == NULL) {
        const Path pictures = user_dirs_find(usual_path(FOLDER_CONFIG, "user-dirs.dirs").text,
                                             folders[folder].variable, home_folder());
        if (pictures.text[0] != '\0') {
            return path_in(pictures.text, ours.text);
        }
    }
    return usual_path(folder, ours.text);
}

bool platform_file_exists(const char *path) {
    return access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

bool platform_is_ordinary_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool platform_make_folders(const char *path, Error *error) {
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        Path folder;
        snprintf(folder.text, sizeof folder.text, "%.*s", (int)(slash - path), path);
        if (slash != path && mkdir(folder.text, S_IRWXU) != 0 && errno != EEXIST) {
            return error_set(error, "%s: %s", folder.text, strerror(errno));
        }
    }
    return true;
}

// Replacing a symbolic link would cut the file off from where its owner keeps it.
static Path follow_links(const char *path) {
    char *real = realpath(path, NULL);
    Path target;
    snprintf(target.text, sizeof target.text, "%s", real != NULL ? real : path);
    free(real);
    return target;
}

static bool publish(const char *draft, const char *target, SaveMode mode) {
    // Some file systems have no hard links, and get the plain rename.
    if (mode == SAVE_IF_ABSENT && (link(draft, target) == 0 || errno == EEXIST)) {
        return unlink(draft) == 0;
    }
    return rename(draft, target) == 0;
}

bool platform_save(const char *path, SaveMode mode, void (*write)(FILE *file, const void *context),
                   const void *context, Error *error) {
    const Path target = follow_links(path);
    if (platform_file_exists(target.text) && !platform_is_ordinary_file(target.text)) {
        return error_set(error, "%s: not an ordinary file", path);
    }
    if (!platform_make_folders(target.text, error)) {
        return false;
    }
    char draft[PATH_BYTES + 8];
    snprintf(draft, sizeof draft, "%s.XXXXXX", target.text);
    const int descriptor = mkostemp(draft, O_CLOEXEC);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (file == NULL) {
        return error_set(error, "%s: %s", path, strerror(errno));
    }
    write(file, context);
    const bool written = fflush(file) == 0 && !ferror(file) && fsync(descriptor) == 0;
    if (fclose(file) == 0 && written && publish(draft, target.text, mode)) {
        return true;
    }
    error_set(error, "%s: %s", path, strerror(errno));
    unlink(draft);
    return false;
}

bool platform_udp_port_is_free(uint16_t port) {
    const int probe = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (probe < 0) {
        return false;
    }
    const struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port)};
    const bool bound = bind(probe, (const struct sockaddr *)&address, sizeof address) == 0;
    close(probe);
    return bound;
}

typedef struct {
    int descriptor;
    size_t size;
    char bytes[CHILD_LINE_BYTES - 1];
} LineReader;

struct Child {
    pid_t pid;
    bool ended;
    int exit_code;
    int stdin_descriptor;
    LineReader readers[CHILD_STREAM_COUNT];
};

static Path find_program(const char *name) {
    char *folder = SDL_GetBasePath();
    Path path;
    snprintf(path.text, sizeof path.text, "%s%s", folder != NULL ? folder : "", name);
    SDL_free(folder);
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
    LineReader *reader = &child->readers[stream];
    const ssize_t got =
        read(reader->descriptor, reader->bytes + reader->size, sizeof reader->bytes - reader->size);
    reader->size += got > 0 ? (size_t)got : 0;
    const char *newline = memchr(reader->bytes, '\n', reader->size);
    if (newline == NULL && reader->size < sizeof reader->bytes) {
        return false;
    }
    const size_t length = newline != NULL ? (size_t)(newline - reader->bytes) : reader->size;
    const size_t taken = length + (newline != NULL);
    memcpy(line, reader->bytes, length);
    line[length] = '\0';
    reader->size -= taken;
    memmove(reader->bytes, reader->bytes + taken, reader->size);
    return true;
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
        SDL_Delay(STOP_POLL_MS);
    }
    if (!child->ended) {
        kill(child->pid, SIGKILL);
        waitpid(child->pid, NULL, 0);
    }
    close(child->readers[CHILD_STDOUT].descriptor);
    close(child->readers[CHILD_STDERR].descriptor);
    free(child);
}
