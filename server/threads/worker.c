#include "server/threads/worker.h"

#include <stdio.h>
#include <stdlib.h>

static _Noreturn void give_up(const Error *cause) {
    fprintf(stderr, "sortie-server: cannot start a thread: %s.\n", cause->message);
    _Exit(EXIT_FAILED);
}

Wakeup *worker_require_wakeup(void) {
    Error error;
    Wakeup *wakeup = wakeup_create(&error);
    if (wakeup == NULL) {
        give_up(&error);
    }
    return wakeup;
}

static void run_thread(void *context) {
    Worker *worker = context;
    worker->run(worker->context);
    mutex_lock(worker->lock);
    worker->has_finished = true;
    mutex_notify_all(worker->lock);
    mutex_unlock(worker->lock);
}

void worker_start(Worker *worker, void (*run)(void *context), void *context) {
    *worker = (Worker){
        .run = run, .context = context, .lock = mutex_create(), .wakeup = worker_require_wakeup()};
    Error error;
    worker->thread = thread_start(run_thread, worker, &error);
    if (worker->thread == NULL) {
        give_up(&error);
    }
}

void worker_wake(const Worker *worker) {
    wakeup_signal(worker->wakeup);
}

bool worker_stop(Worker *worker, int64_t deadline_us) {
    if (worker->thread == NULL) {
        return true;
    }
    worker->stopping = true;
    worker_wake(worker);
    mutex_lock(worker->lock);
    while (!worker->has_finished && mutex_wait_until(worker->lock, deadline_us)) {
    }
    const bool has_finished = worker->has_finished;
    mutex_unlock(worker->lock);
    if (has_finished) {
        thread_join(worker->thread);
        worker->thread = NULL;
    }
    return has_finished;
}

void worker_destroy(Worker *worker) {
    if (worker->run != NULL) {
        mutex_destroy(worker->lock);
        wakeup_destroy(worker->wakeup);
    }
    *worker = (Worker){0};
}

bool worker_wait(Worker *worker, int32_t timeout_ms) {
    if (!worker->stopping && wakeup_wait(worker->wakeup, timeout_ms)) {
        wakeup_clear(worker->wakeup);
    }
    return !worker->stopping;
}
