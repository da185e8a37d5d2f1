#include "server/host/handoff.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "server/host/worker.h"

// Lives on its caller's stack.
typedef struct Call {
    void (*job)(void *context);
    void *context;
    bool done;
    TAILQ_ENTRY(Call) link;
} Call;

struct Handoff {
    atomic_bool has_calls;
    pthread_mutex_t lock;
    pthread_cond_t served;
    TAILQ_HEAD(, Call) calls;
    bool closed;
    int bell;
};

Handoff *handoff_create(void) {
    Handoff *handoff = memory_alloc(1, sizeof *handoff);
    pthread_mutex_init(&handoff->lock, NULL);
    pthread_cond_init(&handoff->served, NULL);
    TAILQ_INIT(&handoff->calls);
    handoff->bell = bell_create();
    return handoff;
}

void handoff_destroy(Handoff *handoff) {
    close(handoff->bell);
    pthread_cond_destroy(&handoff->served);
    pthread_mutex_destroy(&handoff->lock);
    free(handoff);
}

bool handoff_call(Handoff *handoff, void (*job)(void *context), void *context,
                  int32_t patience_ms) {
    const struct timespec deadline =
        timespec_from_us(clock_now_us() + (int64_t)patience_ms * US_PER_MS);
    Call call = {.job = job, .context = context};
    pthread_mutex_lock(&handoff->lock);
    TAILQ_INSERT_TAIL(&handoff->calls, &call, link);
    handoff->has_calls = true;
    bell_ring(handoff->bell);
    for (int result = 0; !call.done && !handoff->closed && result != ETIMEDOUT;) {
        result =
            pthread_cond_clockwait(&handoff->served, &handoff->lock, CLOCK_MONOTONIC, &deadline);
    }
    TAILQ_REMOVE(&handoff->calls, &call, link);
    pthread_mutex_unlock(&handoff->lock);
    return call.done;
}

void handoff_serve(Handoff *handoff) {
    if (!handoff->has_calls) {
        return;
    }
    pthread_mutex_lock(&handoff->lock);
    handoff->has_calls = false;
    for (Call *call = TAILQ_FIRST(&handoff->calls); call != NULL; call = TAILQ_NEXT(call, link)) {
        if (!call->done) {
            call->job(call->context);
            call->done = true;
        }
    }
    pthread_mutex_unlock(&handoff->lock);
    pthread_cond_broadcast(&handoff->served);
}

int handoff_bell(const Handoff *handoff) {
    return handoff->bell;
}

void handoff_close(Handoff *handoff) {
    pthread_mutex_lock(&handoff->lock);
    handoff->closed = true;
    pthread_mutex_unlock(&handoff->lock);
    pthread_cond_broadcast(&handoff->served);
}
