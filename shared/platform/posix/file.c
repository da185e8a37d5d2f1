#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

char *path_resolve(const char *path) {
    return realpath(path, NULL);
}

FILE *file_open(const char *path, const char *mode) {
    char uninherited[8];
    snprintf(uninherited, sizeof uninherited, "%se", mode);
    FILE *file = fopen(path, uninherited);
    // A stalled read would hold the stream's lock, for which exit waits since glibc 2.38.
    if (file != NULL && mode[0] == 'r') {
        __fsetlocking(file, FSETLOCKING_BYCALLER);
    }
    return file;
}

bool file_rename(const char *path, const char *new_path) {
    return rename(path, new_path) == 0;
}

bool file_remove(const char *path) {
    return remove(path) == 0;
}

// ---- Asking ----

static bool fail_with_errno(Error *error) {
    return error_set(error, "%s", strerror(errno));
}

// The caller frees it.
static char *join(const char *start, const char *end) {
    const size_t size = strlen(start) + strlen(end) + 1;
    char *joined = memory_alloc(size, 1);
    snprintf(joined, size, "%s%s", start, end);
    return joined;
}

bool file_status(const char *path, FileStatus *status, Error *error) {
    *status = (FileStatus){0};
    struct stat found;
    if (stat(path, &found) != 0) {
        return fail_with_errno(error);
    }
    const FileKind other_kind = S_ISDIR(found.st_mode) ? FILE_FOLDER : FILE_SPECIAL;
    *status = (FileStatus){.kind = S_ISREG(found.st_mode) ? FILE_REGULAR : other_kind,
                           .device = found.st_dev,
                           .inode = found.st_ino,
                           .size = found.st_size,
                           .others_may_read = (found.st_mode & (S_IRGRP | S_IROTH)) != 0,
                           .changed_ns =
                               found.st_ctim.tv_sec * INT64_C(1000000000) + found.st_ctim.tv_nsec};
    return true;
}

bool file_exists(const char *path) {
    struct stat found;
    return lstat(path, &found) == 0;
}

bool file_may_exist(const char *path) {
    return access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

bool file_check_writable(const char *path, Error *error) {
    struct stat found;
    const bool exists = stat(path, &found) == 0;
    if (!exists && (errno != ENOENT || path[0] == '\0')) {
        return fail_with_errno(error);
    }
    if (exists ? S_ISDIR(found.st_mode) : path[strlen(path) - 1] == '/') {
        return error_set(error, "%s", strerror(EISDIR));
    }
    char *folder = join(path, "");
    const bool is_writable =
        (exists ? access(path, W_OK) : access(dirname(folder), W_OK | X_OK)) == 0 ||
        fail_with_errno(error);
    free(folder);
    return is_writable;
}

// ---- Drafts ----

bool file_draft_create(const char *target, FileDraft *draft, Error *error) {
    FileStatus status;
    if (file_status(target, &status, error) && status.kind != FILE_REGULAR) {
        return error_set(error, status.kind == FILE_FOLDER ? "it is a folder; name a file in it"
                                                           : "it is not a regular file");
    }
    char *resolved = realpath(target, NULL);
    if (resolved == NULL && file_exists(target)) {
        return error_set(error, "it is a link that leads nowhere");
    }
    resolved = resolved != NULL ? resolved : join(target, "");
    char *path = join(resolved, ".partial-XXXXXX");
    const int fd = mkostemp(path, O_CLOEXEC);
    if (fd < 0) {
        fail_with_errno(error);
        free(path);
        free(resolved);
        return false;
    }
    close(fd);
    *draft = (FileDraft){.path = path, .target = resolved};
    return true;
}

static bool flush_to_disk(const char *path, Error *error) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    const bool is_flushed = (fd >= 0 && fsync(fd) == 0) || fail_with_errno(error);
    if (fd >= 0) {
        close(fd);
    }
    return is_flushed;
}

static bool give_name(const FileDraft *draft, FileConflict conflict) {
    if (conflict == FILE_REPLACE) {
        return rename(draft->path, draft->target) == 0;
    }
    // FAT has no hard links.
    return link(draft->path, draft->target) == 0 || file_exists(draft->target) ||
           rename(draft->path, draft->target) == 0;
}

bool file_draft_publish(const FileDraft *draft, FileConflict conflict, Error *error) {
    if (!flush_to_disk(draft->path, error)) {
        return false;
    }
    if (!give_name(draft, conflict)) {
        return fail_with_errno(error);
    }
    // Not every file system can flush a folder, and the file is whole either way.
    char *folder = join(draft->target, "");
    flush_to_disk(dirname(folder), error);
    free(folder);
    return true;
}

void file_draft_destroy(FileDraft *draft) {
    unlink(draft->path);
    free(draft->path);
    free(draft->target);
    *draft = (FileDraft){0};
}
