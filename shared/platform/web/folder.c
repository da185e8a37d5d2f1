// Files live in memory. The page makes these two folders, keeps what is in the first in the
// browser's storage, and downloads what is put in the second.
#include "platform/folder.h"

Path folder_user_file(Folder folder, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s",
             folder == FOLDER_PICTURES ? "Downloads" : "stored", name);
    return path;
}

bool folder_create(const char *folder, Error *error) {
    return file_exists(folder) || error_set(error, "a page has no such folder");
}

// A page keeps nothing that it would list.
void folder_list_files(const char *folder, bool (*visit)(const char *name, void *context),
                       void *context) {
    (void)folder;
    (void)visit;
    (void)context;
}
