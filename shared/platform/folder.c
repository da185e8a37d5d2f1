// The part of folder.h that is the same on every system.
#include "platform/folder.h"

#include <string.h>

bool folder_create_for(const char *file_path, Error *error) {
    const char *end = strrchr(file_path, '/');
    Path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s", end != NULL ? (int)(end - file_path) : 0,
             file_path);
    return folder_create(folder.text, error) || error_prefix(error, "%s: ", folder.text);
}
