#include "server/threads/tick_queue.h"

#include <stdlib.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "server/threads/worker.h"

// Lives on its caller's stack.
typedef struct Call {
    void (*job)(void *context);
    void *context;
    bool done;
    struct Call *next;
} Call;

struct TickQueue {
    atomic_bool has_calls;
    Mutex *lock; // notified when calls are served
    Call *calls; // oldest first
    bool closed;
    Wakeup *wakeup;
};

TickQueue *tick_queue_create(void) {
    TickQueue *queue = memory_alloc(1, sizeof *queue);
    queue->lock = mutex_create();
    queue->wakeup = worker_require_wakeup();
    return queue;
}

void tick_queue_destroy(TickQueue *queue) {
    wakeup_destroy(queue->wakeup);
    mutex_destroy(queue->lock);
    free(queue);
}

// What points to `call`. NULL gives the end of the queue.
static Call **link_to(TickQueue *queue, const Call *call) {
    Call **link = &queue->calls;
    while (*link != NULL && *link != call) {
        link = &(*link)->next;
    }
    return link;
}

bool tick_queue_call(TickQueue *queue, void (*job)(void *context), void *context,
                     int32_t patience_ms) {
    const int64_t deadline_us = clock_now_us() + (int64_t)patience_ms * US_PER_MS;
    Call call = {.job = job, .context = context};
    mutex_lock(queue->lock);
    *link_to(queue, NULL) = &call;
    queue->has_calls = true;
    wakeup_signal(queue->wakeup);
    while (!call.done && !queue->closed && mutex_wait_until(queue->lock, deadline_us)) {
    }
    *link_to(queue, &call) = call.next;
    mutex_unlock(queue->lock);
    return call.done;
}

void tick_queue_serve(TickQueue *queue) {
    if (!queue->has_calls) {
        return;
    }
    mutex_lock(queue->lock);
    queue->has_calls = false;
    for (Call *call = queue->calls; call != NULL; call = call->next) {
        if (!call->done) {
            call->job(call->context);
            call->done = true;
        }
    }
    mutex_unlock(queue->lock);
    mutex_notify_all(queue->lock);
}

const Wakeup *tick_queue_wakeup(const TickQueue *queue) {
    return queue->wakeup;
}

void tick_queue_close(TickQueue *queue) {
    mutex_lock(queue->lock);
    queue->closed = true;
    mutex_unlock(queue->lock);
    mutex_notify_all(queue->lock);
}
