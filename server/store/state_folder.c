#include "server/store/state_folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"

static const char *absolute_path_from(const char *variable) {
    const char *path = getenv(variable);
    return path != NULL && path[0] == '/' ? path : NULL;
}

bool state_folder_default(char out[PATH_BYTES]) {
    const char *service = absolute_path_from("STATE_DIRECTORY");
    const char *xdg = absolute_path_from("XDG_STATE_HOME");
    const char *home = absolute_path_from("HOME");
    int length = PATH_BYTES;
    if (service != NULL) {
        length = snprintf(out, PATH_BYTES, "%.*s", (int)strcspn(service, ":"), service);
    } else if (xdg != NULL) {
        length = snprintf(out, PATH_BYTES, "%s/sortie", xdg);
    } else if (home != NULL) {
        length = snprintf(out, PATH_BYTES, "%s/.local/state/sortie", home);
    }
    return length < PATH_BYTES;
}

static bool make_folder(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return mkdir(path, S_IRWXU) == 0 || errno == EEXIST;
    }
    errno = ENOTDIR;
    return S_ISDIR(status.st_mode);
}

bool state_folder_create(const char *folder, Error *error) {
    for (size_t length = 0; folder[length] != '\0';) {
        length += 1 + strcspn(folder + length + 1, "/");
        char path[PATH_BYTES];
        snprintf(path, sizeof path, "%.*s", (int)length, folder);
        if (!make_folder(path)) {
            return error_set(error, "cannot make the state folder %s: %s", folder, strerror(errno));
        }
    }
    return true;
}

bool state_folder_check(const char *folder, Error *error) {
    for (size_t length = 0; folder[length] != '\0';) {
        length += 1 + strcspn(folder + length + 1, "/");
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
