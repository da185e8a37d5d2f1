#include "platform/program.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-non-const-parameter): Windows counts the arguments afresh
char **program_start(int *count, char **arguments) {
    (void)count;
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0) {
            open("/dev/null", O_RDWR); // takes the lowest free number
        }
    }
    return arguments;
}

const char *program_variable(const char *name) {
    return getenv(name);
}

const char *program_user_name(void) {
    const char *name = getenv("USER");
    return name != NULL ? name : "";
}

bool program_folder(char *out, size_t capacity) {
    const ssize_t length = readlink("/proc/self/exe", out, capacity);
    if (length <= 0 || (size_t)length == capacity) {
        return false;
    }
    out[length] = '\0';
    *strrchr(out, '/') = '\0';
    return true;
}
