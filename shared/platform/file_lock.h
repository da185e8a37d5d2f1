// file_lock.h: a file that one process at a time may hold. It is let go however the process ends.
#pragma once

#include <stdint.h>

typedef enum { FILE_LOCK_TAKEN, FILE_LOCK_HELD_ELSEWHERE, FILE_LOCK_FAILED } FileLockOutcome;

typedef struct {
    intptr_t handle;
} FileLock;

// Makes the file if it is absent. Never waits.
FileLockOutcome file_lock_take(const char *path, FileLock *lock);
void file_lock_release(FileLock lock);
