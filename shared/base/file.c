#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

bool file_read(const char *path, size_t max_bytes, FileBytes *bytes, Error *error) {
    *bytes = (FileBytes){0};
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return error_set(error, "%s: %s", path, strerror(errno));
    }
    // A pipe has no size to ask for, so read until it ends or passes the limit.
    char *data = NULL;
    size_t size = 0;
    for (size_t room = 1 << 16; size <= max_bytes && !feof(file) && !ferror(file); room *= 2) {
        room = room > max_bytes ? max_bytes + 1 : room;
        char *larger = memory_alloc(room + 1, 1);
        if (data != NULL) {
            memcpy(larger, data, size);
            free(data);
        }
        data = larger;
        size += fread(data + size, 1, room - size, file);
    }
    const int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause == 0 && size <= max_bytes) {
        *bytes = (FileBytes){data, size};
        return true;
    }
    free(data);
    if (cause != 0) {
        error_set(error, "%s: %s", path, strerror(cause));
    } else {
        error_set(error, "%s: the file is too large; the limit is %zu KiB", path, max_bytes / 1024);
    }
    return false;
}
