#include "platform/thread.h"

#include "platform/windows/win32.h"

#include <stdlib.h>

#include "base/memory.h"

struct Thread {
    HANDLE handle;
};

// Apart from the handle, which may be freed before the thread starts.
typedef struct {
    void (*run)(void *context);
    void *context;
} Entry;

static DWORD WINAPI enter(void *context) {
    const Entry entry = *(Entry *)context;
    free(context);
    entry.run(entry.context);
    return 0;
}

Thread *thread_start(void (*run)(void *context), void *context, Error *error) {
    Entry *entry = memory_alloc(1, sizeof *entry);
    *entry = (Entry){run, context};
    HANDLE handle = CreateThread(NULL, 0, enter, entry, 0, NULL);
    if (handle == NULL) {
        win32_fail(error);
        free(entry);
        return NULL;
    }
    Thread *thread = memory_alloc(1, sizeof *thread);
    thread->handle = handle;
    return thread;
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    thread_detach(thread);
}

void thread_detach(Thread *thread) {
    CloseHandle(thread->handle);
    free(thread);
}

// Both are ready when zeroed.
struct Mutex {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
};

Mutex *mutex_create(void) {
    return memory_alloc(1, sizeof(Mutex));
}

void mutex_destroy(Mutex *mutex) {
    free(mutex);
}

void mutex_lock(Mutex *mutex) {
    AcquireSRWLockExclusive(&mutex->lock);
}

void mutex_unlock(Mutex *mutex) {
    ReleaseSRWLockExclusive(&mutex->lock);
}

bool mutex_wait_until(Mutex *mutex, int64_t deadline_us) {
    const int64_t left_us = deadline_us - clock_now_us();
    if (left_us <= 0) {
        return false;
    }
    const int64_t left_ms = left_us / US_PER_MS + 1;
    SleepConditionVariableSRW(&mutex->changed, &mutex->lock,
                              left_ms < INFINITE ? (DWORD)left_ms : INFINITE, 0);
    return true;
}

void mutex_notify_all(Mutex *mutex) {
    WakeAllConditionVariable(&mutex->changed);
}
