#include "server/threads/tick_queue.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "server/threads/worker.h"

// Lives on its caller's stack.
typedef struct Call {
    void (*job)(void *context);
    void *context;
    bool done;
    TAILQ_ENTRY(Call) link;
} Call;

struct TickQueue {
    atomic_bool has_calls;
    pthread_mutex_t lock;
    pthread_cond_t served;
    TAILQ_HEAD(, Call) calls;
    bool closed;
    int wakeup;
};

TickQueue *tick_queue_create(void) {
    TickQueue *queue = memory_alloc(1, sizeof *queue);
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->served, NULL);
    TAILQ_INIT(&queue->calls);
    queue->wakeup = wakeup_create();
    return queue;
}

void tick_queue_destroy(TickQueue *queue) {
    close(queue->wakeup);
    pthread_cond_destroy(&queue->served);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

bool tick_queue_call(TickQueue *queue, void (*job)(void *context), void *context,
                     int32_t patience_ms) {
    const struct timespec deadline =
        timespec_from_us(clock_now_us() + (int64_t)patience_ms * US_PER_MS);
    Call call = {.job = job, .context = context};
    pthread_mutex_lock(&queue->lock);
    TAILQ_INSERT_TAIL(&queue->calls, &call, link);
    queue->has_calls = true;
    wakeup_signal(queue->wakeup);
    for (int result = 0; !call.done && !queue->closed && result != ETIMEDOUT;) {
        result = pthread_cond_clockwait(&queue->served, &queue->lock, CLOCK_MONOTONIC, &deadline);
    }
    TAILQ_REMOVE(&queue->calls, &call, link);
    pthread_mutex_unlock(&queue->lock);
    return call.done;
}

void tick_queue_serve(TickQueue *queue) {
    if (!queue->has_calls) {
        return;
    }
    pthread_mutex_lock(&queue->lock);
    queue->has_calls = false;
    for (Call *call = TAILQ_FIRST(&queue->calls); call != NULL; call = TAILQ_NEXT(call, link)) {
        if (!call->done) {
            call->job(call->context);
            call->done = true;
        }
    }
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_broadcast(&queue->served);
}

int tick_queue_wakeup(const TickQueue *queue) {
    return queue->wakeup;
}

void tick_queue_close(TickQueue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->closed = true;
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_broadcast(&queue->served);
}
