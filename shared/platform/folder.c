// The part of folder.h that is the same on every system.
#include "platform/folder.h"

bool folder_create_for(const char *file_path, Error *error) {
    const int length = (int)(path_last_part(file_path) - file_path);
    Path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s", length > 0 ? length - 1 : 0, file_path);
    return folder_create(folder.text, error) || error_prefix(error, "%s: ", folder.text);
}
