#include "server/threads/worker.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"

static _Noreturn void give_up(int cause) {
    fprintf(stderr, "sortie-server: cannot start a thread: %s.\n", strerror(cause));
    _exit(EXIT_FAILED);
}

int wakeup_create(void) {
    const int wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (wakeup < 0) {
        give_up(errno);
    }
    return wakeup;
}

void wakeup_signal(int wakeup) {
    eventfd_write(wakeup, 1);
}

void wakeup_clear(int wakeup) {
    eventfd_t signals = 0;
    eventfd_read(wakeup, &signals);
}

struct timespec timespec_from_us(int64_t us) {
    return (struct timespec){.tv_sec = us / US_PER_S, .tv_nsec = us % US_PER_S * 1000};
}

static void *run_thread(void *context) {
    Worker *worker = context;
    worker->run(worker->context);
    sem_post(&worker->finished);
    return NULL;
}

void worker_start(Worker *worker, void (*run)(void *context), void *context) {
    *worker = (Worker){.run = run, .context = context, .wakeup = wakeup_create()};
    sem_init(&worker->finished, 0, 0);
    const int cause = pthread_create(&worker->thread, NULL, run_thread, worker);
    if (cause != 0) {
        give_up(cause);
    }
}

void worker_wake(const Worker *worker) {
    wakeup_signal(worker->wakeup);
}

bool worker_stop(Worker *worker, int64_t deadline_us) {
    if (worker->run == NULL) {
        return true;
    }
    worker->stopping = true;
    worker_wake(worker);
    const struct timespec deadline = timespec_from_us(deadline_us);
    while (sem_clockwait(&worker->finished, CLOCK_MONOTONIC, &deadline) != 0) {
        if (errno != EINTR) {
            return false;
        }
    }
    pthread_join(worker->thread, NULL);
    sem_destroy(&worker->finished);
    close(worker->wakeup);
    worker->wakeup = -1; // a late wake must not reach whatever takes the number next
    worker->run = NULL;
    return true;
}

bool worker_wait(Worker *worker, struct pollfd *watched, size_t count, int timeout_ms) {
    assert(count <= WORKER_MAX_WATCHED);
    struct pollfd all[WORKER_MAX_WATCHED + 1] = {{.fd = worker->wakeup, .events = POLLIN}};
    for (size_t i = 0; i < count; i++) {
        all[i + 1] = (struct pollfd){.fd = watched[i].fd, .events = watched[i].events};
    }
    if (!worker->stopping && poll(all, count + 1, timeout_ms) > 0 && all[0].revents != 0) {
        wakeup_clear(worker->wakeup);
    }
    for (size_t i = 0; i < count; i++) {
        watched[i].revents = all[i + 1].revents;
    }
    return !worker->stopping;
}
