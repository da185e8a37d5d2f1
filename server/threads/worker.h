// worker.h: a thread that sleeps until it is woken, and that a stuck disk or reader cannot make the
// program wait for.
#pragma once

#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

enum { WAIT_FOR_EVER = -1, WORKER_MAX_WATCHED = 2 };

// Zeroed is a worker that was never started.
typedef struct {
    void (*run)(void *context);
    void *context;
    pthread_t thread;
    sem_t finished;
    int wakeup;
    atomic_bool stopping;
} Worker;

// The worker must not move. Ends the program with a message if the system has no thread to give.
void worker_start(Worker *worker, void (*run)(void *context), void *context);
void worker_wake(const Worker *worker);
// False if it is still running at the deadline; all that it uses must then be left alone.
bool worker_stop(Worker *worker, int64_t deadline_us);

// For the worker itself: sleeps until woken, or one of `watched` is ready. False once it should
// stop.
bool worker_wait(Worker *worker, struct pollfd *watched, size_t count, int timeout_ms);

// A descriptor that is readable from when it is signalled until it is cleared. Signalling never
// blocks, and is safe in a signal handler.
int wakeup_create(void);
void wakeup_signal(int wakeup);
void wakeup_clear(int wakeup);

struct timespec timespec_from_us(int64_t us);
