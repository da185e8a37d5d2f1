// worker.h: a thread that sleeps until it is woken, and that a stuck disk or reader cannot make the
// program wait for.
#pragma once

#include <stdatomic.h>

#include "platform/thread.h"
#include "platform/wakeup.h"

// Zeroed is a worker that was never started.
typedef struct {
    void (*run)(void *context);
    void *context;
    Thread *thread; // NULL once it has stopped
    Mutex *lock;
    bool has_finished; // guarded by the lock
    Wakeup *wakeup;    // for the worker to give to any wait, as its `interrupt`
    atomic_bool stopping;
} Worker;

// The worker must not move. Ends the program with a message if the system has no thread to give.
void worker_start(Worker *worker, void (*run)(void *context), void *context);
void worker_wake(const Worker *worker);
// False if it is still running at the deadline; all that it uses must then be left alone.
bool worker_stop(Worker *worker, int64_t deadline_us);
// Once it has stopped, and nothing can wake it any more.
void worker_destroy(Worker *worker);

// For the worker itself: sleeps until woken, and clears the wakeup. False once it should stop.
bool worker_wait(Worker *worker, int32_t timeout_ms);

// Ends the program as worker_start does.
Wakeup *worker_require_wakeup(void);
