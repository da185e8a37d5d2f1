#include "server/store/state_folder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool state_folder_create(const char *folder, Error *error) {
    return folder_create(folder, error) ||
           error_prefix(error, "cannot make the state folder %s: ", folder);
}

bool state_folder_check(const char *folder, Error *error) {
    for (size_t length = 0; folder[length] != '\0';) {
        length += 1 + strcspn(folder + length + 1, PATH_SEPARATORS);
        char path[PATH_BYTES];
        snprintf(path, sizeof path, "%.*s", (int)length, folder);
        FileStatus status;
        if (!file_status(path, &status, error)) {
            return file_check_writable(path, error) ||
                   error_prefix(error, "cannot make the state folder %s: ", folder);
        }
        if (status.kind != FILE_FOLDER) {
            return error_set(error, "cannot make the state folder %s: %s", folder,
                             strerror(ENOTDIR));
        }
    }
    return true;
}
