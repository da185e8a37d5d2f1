#include "tests/support/process.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/file.h"
#include "tests/support/test.h"

enum { POLL_US = 10000, POLLS_PER_MINUTE = 6000, OUTPUT_MAX_BYTES = 64 << 20 };

TestPath scratch_create(void) {
    TestPath folder = {"/tmp/sortie-test-XXXXXX"};
    require(mkdtemp(folder.text) != NULL);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void scratch_remove(const TestPath *folder) {
    nftw(folder->text, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

TestPath scratch_path(const TestPath *folder, const char *name) {
    TestPath path;
    require(snprintf(path.text, sizeof path.text, "%s/%s", folder->text, name) < TEST_PATH_BYTES);
    return path;
}

TestPath scratch_write(const TestPath *folder, const char *name, const void *bytes, size_t size) {
    const TestPath path = scratch_path(folder, name);
    FILE *file = fopen(path.text, "wb");
    require(file != NULL);
    require(fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return path;
}

static _Noreturn void become(const char *const *arguments, const TestPath *folder, int input) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input, STDIN_FILENO);
    dup2(open(scratch_path(folder, "stdout").text, O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    dup2(open(scratch_path(folder, "stderr").text, O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    for (const char *const *name =
             ARGS("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR");
         *name != NULL; name++) {
        setenv(*name, folder->text, 1);
    }
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    execv(scratch_path(&(TestPath){SORTIE_BIN_DIR}, arguments[0]).text, (char *const *)arguments);
    execvp(arguments[0], (char *const *)arguments);
    perror(arguments[0]);
    _exit(127);
}

Process process_start(const char *const *arguments) {
    Process process = {.folder = scratch_create()};
    scratch_write(&process.folder, "stdout", "", 0);
    scratch_write(&process.folder, "stderr", "", 0);
    int ends[2];
    require(pipe2(ends, O_CLOEXEC) == 0);
    process.pid = fork();
    require(process.pid >= 0);
    if (process.pid == 0) {
        become(arguments, &process.folder, ends[0]);
    }
    close(ends[0]);
    process.stdin_fd = ends[1];
    return process;
}

void process_type(const Process *process, const char *line) {
    require(dprintf(process->stdin_fd, "%s\n", line) > 0);
}

static void reread(const Process *process, const char *name, char **text) {
    FileBytes bytes;
    Error error;
    require(file_read(scratch_path(&process->folder, name).text, OUTPUT_MAX_BYTES, &bytes, &error));
    free(*text);
    *text = bytes.data;
}

static void reread_output(Process *process) {
    reread(process, "stdout", &process->out);
    reread(process, "stderr", &process->err);
}

const char *process_await(Process *process, const char *text) {
    for (int poll = 0; poll < POLLS_PER_MINUTE; poll++) {
        reread_output(process);
        const char *found = strstr(process->out, text);
        found = found ? found : strstr(process->err, text);
        if (found != NULL) {
            return found;
        }
        usleep(POLL_US);
    }
    fail_msg("never printed \"%s\":\n%s\n%s", text, process->out, process->err);
    abort();
}

uint16_t process_await_port(Process *process) {
    const char *address = process_await(process, "listening on ") + strlen("listening on ");
    const char *colon = strchr(address + (address[0] == '[' ? strcspn(address, "]") : 0), ':');
    require(colon != NULL);
    return (uint16_t)strtol(colon + 1, NULL, 10);
}

Fingerprint process_await_fingerprint(Process *process) {
    static const char label[] = "fingerprint is ";
    Fingerprint key;
    snprintf(key.text, sizeof key.text, "%.39s", process_await(process, label) + strlen(label));
    return key;
}

int process_wait(Process *process) {
    for (int poll = 0; poll < 2 * POLLS_PER_MINUTE; poll++) {
        int status = 0;
        if (waitpid(process->pid, &status, WNOHANG) == process->pid) {
            process->pid = 0;
            reread_output(process);
            return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        }
        usleep(POLL_US);
    }
    reread_output(process);
    fail_msg("never ended:\n%s\n%s", process->out, process->err);
    abort();
}

void process_destroy(Process *process) {
    if (process->pid > 0) {
        kill(process->pid, SIGKILL);
        waitpid(process->pid, NULL, 0);
    }
    close(process->stdin_fd);
    scratch_remove(&process->folder);
    free(process->out);
    free(process->err);
    *process = (Process){.stdin_fd = -1};
}
