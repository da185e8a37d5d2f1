// file.h: reads whole files up to a limit, asks about them, and writes them in one step.
// Paths are UTF-8. Those that this layer returns have '/' between their parts on every system.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

enum { PATH_BYTES = 4096 };

typedef struct {
    char text[PATH_BYTES];
} Path;

#ifdef _WIN32
#define PATH_SEPARATORS "/\\"
#else
#define PATH_SEPARATORS "/"
#endif

bool path_is_absolute(const char *path);
// What follows the last '/'.
const char *path_last_part(const char *path);
// The absolute path of something that exists, with links followed, or NULL. The caller frees it.
char *path_resolve(const char *path);

// As fopen, rename and remove: each leaves its cause in errno. No line ending is translated, no
// child inherits the file, and renaming replaces what has the new name.
FILE *file_open(const char *path, const char *mode);
bool file_rename(const char *path, const char *new_path);
bool file_remove(const char *path);

typedef struct {
    char *data; // followed by a NUL; the caller frees it
    size_t size;
} FileBytes;

// The error names the file and the cause. Those of the functions below give only the cause.
bool file_read(const char *path, size_t max_bytes, FileBytes *bytes, Error *error);

typedef enum { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

typedef struct {
    FileKind kind;
    uint64_t device, inode;
    int64_t size, changed_ns;
    bool others_may_read; // by its own permissions, whatever its folder's are
} FileStatus;

// Follows links. On failure the kind is FILE_ABSENT.
bool file_status(const char *path, FileStatus *status, Error *error);
// Also true of a link that leads nowhere.
bool file_exists(const char *path);
// False only if it is known that the path leads to nothing.
bool file_may_exist(const char *path);
// Not a folder, a device or a pipe.
bool file_is_regular(const char *path);
// Whether both exist and are one file.
bool file_status_is_same(const FileStatus *a, const FileStatus *b);
bool file_is_same(const char *path, const char *other_path);
// Whether it could be written, or made if it is absent. Changes nothing.
bool file_check_writable(const char *path, Error *error);

// A file that is written under another name, so that its own never holds a part of it.
typedef struct {
    char *path;   // to write to; it starts empty, and only its owner may read it
    char *target; // with links followed
} FileDraft;

typedef enum { FILE_REPLACE, FILE_KEEP_EXISTING } FileConflict;

// Refuses a target that is a folder or a device.
bool file_draft_create(const char *target, FileDraft *draft, Error *error);
// Flushes it to the disk and gives it the target's name.
bool file_draft_publish(const FileDraft *draft, FileConflict conflict, Error *error);
// Deletes it, unless it was published.
void file_draft_destroy(FileDraft *draft);

// Makes its folders, and writes it through a draft. Keeping an existing file counts as success. The
// error names the file and the cause.
bool file_save(const char *path, FileConflict conflict,
               void (*write)(FILE *file, const void *context), const void *context, Error *error);
