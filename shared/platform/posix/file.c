#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

bool file_read(const char *path, size_t max_bytes, FileBytes *bytes, Error *error) {
    *bytes = (FileBytes){0};
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return error_set(error, "%s: %s", path, strerror(errno));
    }
    // A pipe has no size to ask for, so read until it ends or passes the limit.
    char *data = NULL;
    size_t size = 0;
    bool has_memory = true;
    for (size_t room = 1 << 16; size <= max_bytes && !feof(file) && !ferror(file); room *= 2) {
        room = room > max_bytes ? max_bytes + 1 : room;
        char *larger = calloc(room + 1, 1);
        if (larger == NULL) {
            has_memory = false;
            break;
        }
        if (data != NULL) {
            memcpy(larger, data, size);
            free(data);
        }
        data = larger;
        size += fread(data + size, 1, room - size, file);
    }
    const int cause = ferror(file) || !has_memory ? errno : 0;
    fclose(file);
    if (cause == 0 && size <= max_bytes) {
        *bytes = (FileBytes){data, size};
        return true;
    }
    free(data);
    if (cause != 0) {
        error_set(error, "%s: %s", path, strerror(cause));
    } else {
        error_set(error, "%s: the file is too large; the limit is %zu KiB", path, max_bytes / 1024);
    }
    return false;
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
                           .changed_ns =
                               found.st_ctim.tv_sec * INT64_C(1000000000) + found.st_ctim.tv_nsec};
    return true;
}

bool file_exists(const char *path) {
    struct stat found;
    return lstat(path, &found) == 0;
}

bool file_status_is_same(const FileStatus *a, const FileStatus *b) {
    return a->kind != FILE_ABSENT && a->kind == b->kind && a->device == b->device &&
           a->inode == b->inode;
}

bool file_is_same(const char *path, const char *other_path) {
    FileStatus a;
    FileStatus b;
    Error unused;
    return file_status(path, &a, &unused) && file_status(other_path, &b, &unused) &&
           file_status_is_same(&a, &b);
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
