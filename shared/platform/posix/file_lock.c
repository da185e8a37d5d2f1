#include "platform/file_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

FileLockOutcome file_lock_take(const char *path, FileLock *lock) {
    const int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) {
        return FILE_LOCK_FAILED;
    }
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        const FileLockOutcome outcome =
            errno == EWOULDBLOCK ? FILE_LOCK_HELD_ELSEWHERE : FILE_LOCK_FAILED;
        close(descriptor);
        return outcome;
    }
    lock->handle = descriptor;
    return FILE_LOCK_TAKEN;
}

void file_lock_release(FileLock lock) {
    close((int)lock.handle);
}
