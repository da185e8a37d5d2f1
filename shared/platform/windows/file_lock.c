#include "platform/file_lock.h"

#include "platform/windows/win32.h"

FileLockOutcome file_lock_take(const char *path, FileLock *lock) {
    HANDLE file =
        CreateFileA(path, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) { // NOLINT(performance-no-int-to-ptr)
        return GetLastError() == ERROR_SHARING_VIOLATION ? FILE_LOCK_HELD_ELSEWHERE
                                                         : FILE_LOCK_FAILED;
    }
    lock->handle = (intptr_t)file;
    return FILE_LOCK_TAKEN;
}

void file_lock_release(FileLock lock) {
    CloseHandle((HANDLE)lock.handle); // NOLINT(performance-no-int-to-ptr)
}
