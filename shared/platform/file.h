// file.h: reads whole files up to a limit, asks about them, and writes them in one step.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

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
} FileStatus;

// Follows links. On failure the kind is FILE_ABSENT.
bool file_status(const char *path, FileStatus *status, Error *error);
// Also true of a link that leads nowhere.
bool file_exists(const char *path);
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
