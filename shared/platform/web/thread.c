// A page has one thread, so no other starts, and a mutex has nothing to do.
#include "platform/thread.h"

#include <stddef.h>

Thread *thread_start(void (*run)(void *context), void *context, Error *error) {
    (void)run;
    (void)context;
    error_set(error, "a page has no threads");
    return NULL;
}

void thread_join(Thread *thread) {
    (void)thread;
}

void thread_detach(Thread *thread) {
    (void)thread;
}

Mutex *mutex_create(void) {
    return NULL;
}

void mutex_destroy(Mutex *mutex) {
    (void)mutex;
}

void mutex_lock(Mutex *mutex) {
    (void)mutex;
}

void mutex_unlock(Mutex *mutex) {
    (void)mutex;
}

bool mutex_wait_until(Mutex *mutex, int64_t deadline_us) {
    (void)mutex;
    (void)deadline_us;
    return false;
}

void mutex_notify_all(Mutex *mutex) {
    (void)mutex;
}
