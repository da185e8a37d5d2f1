#include "platform/file.h"

#include "platform/windows/win32.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    NS_PER_FILE_TIME = 100,
    RENAME_TRIES = 10,
    RENAME_PAUSE_MS = 20,
    DRAFT_NAME_TRIES = 100,
};

#define FILE_TIME_OF_1970 INT64_C(116444736000000000)

// NULL leaves the cause in GetLastError.
static HANDLE open_existing(const char *path, DWORD access) {
    // The flag lets it open a folder too.
    HANDLE file =
        CreateFileA(path, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return file != INVALID_HANDLE_VALUE ? file : NULL; // NOLINT(performance-no-int-to-ptr)
}

static bool was_not_found(void) {
    return GetLastError() == ERROR_FILE_NOT_FOUND || GetLastError() == ERROR_PATH_NOT_FOUND;
}

static bool is_folder(const char *path) {
    const DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

bool path_is_absolute(const char *path) {
    return strspn(path, PATH_SEPARATORS) > 0 || (isalpha((unsigned char)path[0]) && path[1] == ':');
}

char *path_resolve(const char *path) {
    HANDLE file = open_existing(path, 0);
    if (file == NULL) {
        return NULL;
    }
    char *resolved = memory_alloc(PATH_BYTES, 1);
    DWORD length = GetFinalPathNameByHandleA(file, resolved, PATH_BYTES, 0);
    CloseHandle(file);
    // That gives \\?\C:\NAME. On a file server, or a drive that cannot say, links are not followed.
    const size_t prefix = strlen("\\\\?\\");
    if (length > prefix && length < PATH_BYTES && resolved[prefix + 1] == ':') {
        memmove(resolved, resolved + prefix, length - prefix + 1);
    } else {
        length = GetFullPathNameA(path, PATH_BYTES, resolved, NULL);
    }
    if (length == 0 || length >= PATH_BYTES) {
        free(resolved);
        return NULL;
    }
    win32_forward_slashes(resolved);
    return resolved;
}

FILE *file_open(const char *path, const char *mode) {
    if (is_folder(path)) {
        errno = EISDIR;
        return NULL;
    }
    char binary[8];
    snprintf(binary, sizeof binary, "%s%s", mode, strchr(mode, 'b') != NULL ? "" : "b");
    return fopen(path, binary);
}

// A virus scanner or the search index often holds a fresh file for a moment.
static bool move(const char *path, const char *new_path, DWORD flags) {
    for (int tries = 1; !MoveFileExA(path, new_path, flags | MOVEFILE_WRITE_THROUGH); tries++) {
        const DWORD cause = GetLastError();
        if (tries == RENAME_TRIES ||
            (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION)) {
            return false;
        }
        Sleep(RENAME_PAUSE_MS);
    }
    return true;
}

bool file_rename(const char *path, const char *new_path) {
    if (move(path, new_path, MOVEFILE_REPLACE_EXISTING)) {
        return true;
    }
    errno = was_not_found() ? ENOENT : EACCES;
    return false;
}

bool file_remove(const char *path) {
    return remove(path) == 0;
}

// ---- Asking ----

bool file_status(const char *path, FileStatus *status, Error *error) {
    *status = (FileStatus){0};
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES);
    if (file == NULL) {
        return win32_fail(error);
    }
    BY_HANDLE_FILE_INFORMATION found;
    FILE_BASIC_INFO times;
    status->kind = FILE_SPECIAL;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found) &&
        GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times)) {
        // FAT keeps no time of change.
        const int64_t changed = max(times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart);
        *status = (FileStatus){
            .kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
            .device = found.dwVolumeSerialNumber,
            .inode = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
            .size = (int64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
            .changed_ns = (int64_t)((uint64_t)(changed - FILE_TIME_OF_1970) * NS_PER_FILE_TIME)};
    }
    CloseHandle(file);
    return true;
}

bool file_exists(const char *path) {
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

bool file_may_exist(const char *path) {
    HANDLE file = open_existing(path, 0);
    return file != NULL ? CloseHandle(file) : !was_not_found();
}

bool file_check_writable(const char *path, Error *error) {
    if (is_folder(path) || (path[0] != '\0' && path_last_part(path)[0] == '\0')) {
        return error_set(error, "%s", strerror(EISDIR));
    }
    HANDLE file = open_existing(path, FILE_WRITE_DATA);
    if (file == NULL && GetLastError() == ERROR_FILE_NOT_FOUND) {
        Path folder;
        snprintf(folder.text, sizeof folder.text, "%.*s.", (int)(path_last_part(path) - path),
                 path);
        file = open_existing(folder.text, FILE_ADD_FILE);
    }
    return file != NULL ? CloseHandle(file) : win32_fail(error);
}

// ---- Drafts ----

// Fills in `path`.
static bool create_beside(const char *target, char path[PATH_BYTES], Error *error) {
    SECURITY_ATTRIBUTES access = win32_private_access();
    bool is_created = false;
    for (int i = 0; access.lpSecurityDescriptor != NULL && !is_created && i < DRAFT_NAME_TRIES;
         i++) {
        snprintf(path, PATH_BYTES, "%s.partial-%lu-%d", target, GetCurrentProcessId(), i);
        HANDLE file = CreateFileA(path, GENERIC_WRITE, 0, &access, CREATE_NEW, 0, NULL);
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        is_created = file != INVALID_HANDLE_VALUE && CloseHandle(file);
        if (!is_created && GetLastError() != ERROR_FILE_EXISTS) {
            break;
        }
    }
    if (!is_created) {
        win32_fail(error);
    }
    LocalFree(access.lpSecurityDescriptor);
    return is_created;
}

bool file_draft_create(const char *target, FileDraft *draft, Error *error) {
    FileStatus status;
    if (file_status(target, &status, error) && status.kind != FILE_REGULAR) {
        return error_set(error, status.kind == FILE_FOLDER ? "it is a folder; name a file in it"
                                                           : "it is not a regular file");
    }
    char *resolved = path_resolve(target);
    if (resolved == NULL && file_exists(target)) {
        return error_set(error, "it cannot be opened, or is a link that leads nowhere");
    }
    if (resolved == NULL) {
        resolved = memory_alloc(PATH_BYTES, 1);
        snprintf(resolved, PATH_BYTES, "%s", target);
    }
    char *path = memory_alloc(PATH_BYTES, 1);
    if (!create_beside(resolved, path, error)) {
        free(path);
        free(resolved);
        return false;
    }
    *draft = (FileDraft){.path = path, .target = resolved};
    return true;
}

bool file_draft_publish(const FileDraft *draft, FileConflict conflict, Error *error) {
    HANDLE file = open_existing(draft->path, GENERIC_WRITE);
    const bool is_flushed = (file != NULL && FlushFileBuffers(file)) || win32_fail(error);
    CloseHandle(file);
    const DWORD flags = conflict == FILE_REPLACE ? MOVEFILE_REPLACE_EXISTING : 0;
    return is_flushed && (move(draft->path, draft->target, flags) ||
                          GetLastError() == ERROR_ALREADY_EXISTS || win32_fail(error));
}

void file_draft_destroy(FileDraft *draft) {
    DeleteFileA(draft->path);
    free(draft->path);
    free(draft->target);
    *draft = (FileDraft){0};
}
