#include "platform/thread.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "platform/posix/waiting.h"

struct Thread {
    pthread_t id;
};

// Apart from the handle, which may be freed before the thread starts.
typedef struct {
    void (*run)(void *context);
    void *context;
} Entry;

static void *enter(void *context) {
    const Entry entry = *(Entry *)context;
    free(context);
    entry.run(entry.context);
    return NULL;
}

Thread *thread_start(void (*run)(void *context), void *context, Error *error) {
    Thread *thread = memory_alloc(1, sizeof *thread);
    Entry *entry = memory_alloc(1, sizeof *entry);
    *entry = (Entry){run, context};
    const int cause = pthread_create(&thread->id, NULL, enter, entry);
    if (cause != 0) {
        free(entry);
        free(thread);
        error_set(error, "%s", strerror(cause));
        return NULL;
    }
    return thread;
}

void thread_join(Thread *thread) {
    pthread_join(thread->id, NULL);
    free(thread);
}

void thread_detach(Thread *thread) {
    pthread_detach(thread->id);
    free(thread);
}

struct Mutex {
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

Mutex *mutex_create(void) {
    Mutex *mutex = memory_alloc(1, sizeof *mutex);
    pthread_mutex_init(&mutex->lock, NULL);
    pthread_cond_init(&mutex->changed, NULL);
    return mutex;
}

void mutex_destroy(Mutex *mutex) {
    pthread_cond_destroy(&mutex->changed);
    pthread_mutex_destroy(&mutex->lock);
    free(mutex);
}

void mutex_lock(Mutex *mutex) {
    pthread_mutex_lock(&mutex->lock);
}

void mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock(&mutex->lock);
}

bool mutex_wait_until(Mutex *mutex, int64_t deadline_us) {
    const struct timespec deadline = timespec_from_us(deadline_us);
    return pthread_cond_clockwait(&mutex->changed, &mutex->lock, CLOCK_MONOTONIC, &deadline) == 0;
}

void mutex_notify_all(Mutex *mutex) {
    pthread_cond_broadcast(&mutex->changed);
}
