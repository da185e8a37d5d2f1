#include "platform/program.h"

#include <string.h>
#include <unistd.h>

bool program_folder(char *out, size_t capacity) {
    const ssize_t length = readlink("/proc/self/exe", out, capacity);
    if (length <= 0 || (size_t)length == capacity) {
        return false;
    }
    out[length] = '\0';
    *strrchr(out, '/') = '\0';
    return true;
}
