#include "platform/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/posix/user_dirs.h"

static const struct {
    const char *variable, *under_home;
} folders[] = {
    [FOLDER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
    [FOLDER_DATA] = {"XDG_DATA_HOME", ".local/share"},
    [FOLDER_STATE] = {"XDG_STATE_HOME", ".local/state"},
    [FOLDER_PICTURES] = {"XDG_PICTURES_DIR", "Pictures"},
};

static const char *home_or_here(void) {
    const char *home = folder_home();
    return home != NULL ? home : ".";
}

// NULL if it is unset or relative, which the XDG specification says to ignore.
static const char *absolute_path_from(const char *variable) {
    const char *path = getenv(variable);
    return path != NULL && path[0] == '/' ? path : NULL;
}

static Path path_in(const char *folder, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

static Path usual_path(Folder folder, const char *name) {
    const char *chosen = absolute_path_from(folders[folder].variable);
    const Path under_home = path_in(home_or_here(), folders[folder].under_home);
    return path_in(chosen != NULL ? chosen : under_home.text, name);
}

Path folder_user_file(Folder folder, const char *name) {
    const Path ours = path_in("sortie", name);
    if (folder == FOLDER_PICTURES && absolute_path_from(folders[folder].variable) == NULL) {
        const Path pictures = user_dirs_find(usual_path(FOLDER_CONFIG, "user-dirs.dirs").text,
                                             folders[folder].variable, home_or_here());
        if (pictures.text[0] != '\0') {
            return path_in(pictures.text, ours.text);
        }
    }
    return usual_path(folder, ours.text);
}

bool folder_server_state(char out[PATH_BYTES]) {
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

const char *folder_home(void) {
    return getenv("HOME");
}

bool folder_working(char out[PATH_BYTES]) {
    return getcwd(out, PATH_BYTES) != NULL;
}

static bool make_folder(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return mkdir(path, S_IRWXU) == 0 || errno == EEXIST;
    }
    errno = ENOTDIR;
    return S_ISDIR(status.st_mode);
}

bool folder_create(const char *folder, Error *error) {
    for (size_t length = 0; folder[length] != '\0';) {
        length += 1 + strcspn(folder + length + 1, "/");
        char path[PATH_BYTES];
        snprintf(path, sizeof path, "%.*s", (int)length, folder);
        if (!make_folder(path)) {
            return error_set(error, "%s", strerror(errno));
        }
    }
    return true;
}

void folder_list_files(const char *folder, bool (*visit)(const char *name, void *context),
                       void *context) {
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return;
    }
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        struct stat status;
        if (lstat(path_in(folder, entry->d_name).text, &status) == 0 && S_ISREG(status.st_mode) &&
            !visit(entry->d_name, context)) {
            break;
        }
    }
    closedir(listing);
}
