// thread.h: threads, and a mutex with a condition to wait on.
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef struct Thread Thread;

// NULL, with the system's own words, if it has no thread to give.
Thread *thread_start(void (*run)(void *context), void *context, Error *error);
// Each frees the handle. The first waits for the thread's end, and the second lets it run on.
void thread_join(Thread *thread);
void thread_detach(Thread *thread);

typedef struct Mutex Mutex;

Mutex *mutex_create(void);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);
// Gives up the held mutex until notified, or for no reason. False at the deadline.
bool mutex_wait_until(Mutex *mutex, int64_t deadline_us);
void mutex_notify_all(Mutex *mutex);
