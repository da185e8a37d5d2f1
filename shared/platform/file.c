// The part of file.h that is the same on every system.
#include "platform/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "platform/folder.h"

const char *path_last_part(const char *path) {
    for (const char *at = strpbrk(path, PATH_SEPARATORS); at; at = strpbrk(path, PATH_SEPARATORS)) {
        path = at + 1;
    }
    return path;
}

bool file_read(const char *path, size_t max_bytes, FileBytes *bytes, Error *error) {
    *bytes = (FileBytes){0};
    FILE *file = file_open(path, "rb");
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

bool file_is_regular(const char *path) {
    FileStatus status;
    Error unused;
    return file_status(path, &status, &unused) && status.kind == FILE_REGULAR;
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

static bool fill_draft(const FileDraft *draft, void (*write)(FILE *file, const void *context),
                       const void *context, Error *error) {
    FILE *file = file_open(draft->path, "wb");
    if (file != NULL) {
        write(file, context);
        const bool is_written = fflush(file) == 0 && !ferror(file);
        if (fclose(file) == 0 && is_written) {
            return true;
        }
    }
    return error_set(error, "%s", strerror(errno));
}

bool file_save(const char *path, FileConflict conflict,
               void (*write)(FILE *file, const void *context), const void *context, Error *error) {
    if (file_may_exist(path)) {
        if (!file_is_regular(path)) {
            return error_set(error, "%s: not an ordinary file", path);
        }
    } else if (file_exists(path)) { // a link that leads nowhere, which a draft refuses
        if (conflict == FILE_KEEP_EXISTING) {
            return true;
        }
        file_remove(path);
    }
    if (!folder_create_for(path, error)) {
        return false;
    }
    FileDraft draft;
    if (!file_draft_create(path, &draft, error)) {
        return error_prefix(error, "%s: ", path);
    }
    const bool is_saved =
        fill_draft(&draft, write, context, error) && file_draft_publish(&draft, conflict, error);
    file_draft_destroy(&draft);
    return is_saved || error_prefix(error, "%s: ", path);
}
