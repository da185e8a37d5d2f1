#include "client/bots/run/swarm.h"

#include <errno.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "client/bots/run/bot_group.h"
#include "client/bots/run/machine.h"
#include "platform/clock.h"
#include "platform/thread.h"

// The first group runs on the caller's thread, and has no thread of its own.
typedef struct {
    BotGroup group;
    Thread *thread;
    sem_t start, done;
    int64_t deadline_us; // NEVER_US ends the thread
} Worker;

struct Swarm {
    uint32_t worker_count;
    Worker *workers; // bot N belongs to worker N modulo their count
    uint32_t bot_count;
    uint32_t churn_turn;
    uint32_t cores;
    int64_t counted_us, counted_cpu_us; // the clocks when the metrics were last taken
    Metrics metrics;
};

static void await(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0 && errno == EINTR) {
    }
}

static void work(void *context) {
    Worker *worker = context;
    for (await(&worker->start); worker->deadline_us != NEVER_US; await(&worker->start)) {
        bot_group_run_until(&worker->group, worker->deadline_us);
        sem_post(&worker->done);
    }
}

static void start_group(BotGroup *group, const SwarmSetup *setup) {
    const Plan *plan = setup->plan;
    const size_t capacity = (size_t)(plan->count / plan->threads) + 1;
    group->bots = memory_alloc(capacity, sizeof *group->bots);
    group->due = memory_alloc(capacity, sizeof *group->due);
    group->context.plan = plan;
    group->context.name = setup->name;
    group->context.password = setup->password;
    group->context.target = *setup->target;
    group->context.dial = (DialSetup){.servers = setup->servers,
                                      .required = setup->fingerprint,
                                      .impairment = plan->impairment,
                                      .seed = (uint64_t)plan->seed};
}

static bool start_thread(Worker *worker, Error *error) {
    sem_init(&worker->start, 0, 0);
    sem_init(&worker->done, 0, 0);
    Error cause;
    worker->thread = thread_start(work, worker, &cause);
    return worker->thread != NULL ||
           error_set(error, "cannot start a thread: %s; try fewer --threads", cause.message);
}

Swarm *swarm_create(const SwarmSetup *setup, Error *error) {
    Swarm *swarm = memory_alloc(1, sizeof *swarm);
    swarm->worker_count = (uint32_t)setup->plan->threads;
    swarm->workers = memory_alloc(swarm->worker_count, sizeof *swarm->workers);
    swarm->cores = machine_cores();
    for (uint32_t i = 0; i < swarm->worker_count; i++) {
        Worker *worker = &swarm->workers[i];
        start_group(&worker->group, setup);
        if (i > 0 && !start_thread(worker, error)) {
            swarm_destroy(swarm);
            return NULL;
        }
    }
    swarm->counted_us = clock_now_us();
    swarm->counted_cpu_us = machine_own_cpu_us();
    return swarm;
}

void swarm_destroy(Swarm *swarm) {
    for (Worker *worker = swarm->workers; worker < swarm->workers + swarm->worker_count; worker++) {
        if (worker->thread != NULL) {
            worker->deadline_us = NEVER_US;
            sem_post(&worker->start);
            thread_join(worker->thread);
            sem_destroy(&worker->start);
            sem_destroy(&worker->done);
        }
        BotGroup *group = &worker->group;
        for (uint32_t i = 0; i < group->count; i++) {
            bot_destroy(&group->bots[i]);
        }
        free(group->bots);
        free(group->due);
    }
    free(swarm->workers);
    free(swarm);
}

static BotGroup *group_of(const Swarm *swarm, uint32_t number) {
    return &swarm->workers[number % swarm->worker_count].group;
}

static Bot *bot_at(const Swarm *swarm, uint32_t number) {
    return &group_of(swarm, number)->bots[number / swarm->worker_count];
}

void swarm_grow(Swarm *swarm, uint32_t count, int64_t from_us, int64_t ramp_us) {
    const uint32_t first = swarm->bot_count;
    for (uint32_t number = first; number < count; number++) {
        BotGroup *group = group_of(swarm, number);
        bot_init(&group->bots[group->count], &group->context, number, swarm->counted_us);
        group->due[group->count++] =
            (Schedule){from_us + ramp_us * (number - first) / (count - first), NEVER_US};
        swarm->bot_count++;
    }
}

void swarm_churn(Swarm *swarm, int64_t at_us) {
    for (uint32_t tried = 0; tried < swarm->bot_count; tried++) {
        Bot *bot = bot_at(swarm, swarm->churn_turn++ % swarm->bot_count);
        if (bot->state == BOT_PLAYING && bot->leave_us == NEVER_US) {
            bot->leave_us = at_us;
            return;
        }
    }
}

void swarm_give_up(Swarm *swarm) {
    for (uint32_t number = 0; number < swarm->bot_count; number++) {
        Bot *bot = bot_at(swarm, number);
        if (bot->state == BOT_UNSTARTED || bot->state == BOT_JOINING) {
            bot_fail(bot, FAILURE_NOT_TRIED);
            group_of(swarm, number)->due[number / swarm->worker_count].update_us = NEVER_US;
        }
    }
}

// The tester is as busy as its busiest thread, or as its cores are with all threads together.
static void take_metrics(Swarm *swarm) {
    const int64_t now_us = clock_now_us();
    const int64_t cpu_us = machine_own_cpu_us();
    const uint64_t elapsed_us = (uint64_t)(now_us - swarm->counted_us);
    uint64_t busy_us = (uint64_t)(cpu_us - swarm->counted_cpu_us) / swarm->cores;
    swarm->counted_us = now_us;
    swarm->counted_cpu_us = cpu_us;

    memset(&swarm->metrics, 0, sizeof swarm->metrics);
    for (uint32_t i = 0; i < swarm->worker_count; i++) {
        BotGroup *group = &swarm->workers[i].group;
        for (Bot *bot = group->bots; bot < group->bots + group->count; bot++) {
            bot_count_time(bot, now_us);
        }
        metrics_add(&swarm->metrics, &group->context.metrics);
        memset(&group->context.metrics, 0, sizeof group->context.metrics);
        busy_us = group->busy_us > busy_us ? group->busy_us : busy_us;
    }
    swarm->metrics.counters[COUNTER_ELAPSED_US] = elapsed_us;
    swarm->metrics.counters[COUNTER_BUSY_US] = busy_us < elapsed_us ? busy_us : elapsed_us;
}

const Metrics *swarm_run_until(Swarm *swarm, int64_t deadline_us) {
    for (uint32_t i = 1; i < swarm->worker_count; i++) {
        swarm->workers[i].deadline_us = deadline_us;
        sem_post(&swarm->workers[i].start);
    }
    bot_group_run_until(&swarm->workers[0].group, deadline_us);
    for (uint32_t i = 1; i < swarm->worker_count; i++) {
        await(&swarm->workers[i].done);
    }
    take_metrics(swarm);
    return &swarm->metrics;
}

Census swarm_census(const Swarm *swarm) {
    Census census = {0};
    for (uint32_t number = 0; number < swarm->bot_count; number++) {
        const Bot *bot = bot_at(swarm, number);
        census.in_state[bot->state]++;
        census.in_activity[bot->activity]++;
        census.waiting += bot_is_waiting(bot);
        census.silent += sampler_is_silent(&bot->sampler);
        if (census.any_playing == NULL && bot->client != NULL &&
            client_arena(bot->client) != NULL) {
            census.any_playing = bot->client;
        }
    }
    return census;
}
