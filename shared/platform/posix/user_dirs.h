// user_dirs.h: user-dirs.dirs, in which a desktop names its folders in the user's language.
#pragma once

#include "platform/file.h"

// The folder that the file gives for `key`, such as XDG_PICTURES_DIR. Empty if it gives none.
Path user_dirs_find(const char *file_path, const char *key, const char *home);
