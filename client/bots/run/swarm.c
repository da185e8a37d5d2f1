#include "client/bots/run/swarm.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/hash.h"
#include "base/memory.h"
#include "client/bots/run/bot_group.h"
#include "client/bots/run/machine.h"

// The first crew runs on the caller's thread, and has no thread of its own.
typedef struct {
    Crew crew;
    bool has_thread;
    pthread_t thread;
    sem_t start, done;
    int64_t deadline_us; // NEVER_US ends the thread
} Worker;

struct Swarm {
    uint32_t worker_count;
    Worker *workers; // bot N belongs to worker N modulo their count
    uint32_t bot_count;
    uint32_t churn_turn;
    uint32_t cores;
    int64_t counted_us, counted_cpu_us; // the clocks when the tally was last taken
    Tally tally;
};

static void await(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0 && errno == EINTR) {
    }
}

static void *work(void *context) {
    Worker *worker = context;
    for (await(&worker->start); worker->deadline_us != NEVER_US; await(&worker->start)) {
        crew_run_until(&worker->crew, worker->deadline_us);
        sem_post(&worker->done);
    }
    return NULL;
}

static bool start_crew(Crew *crew, const SwarmSetup *setup, uint32_t number, Error *error) {
    const Plan *plan = setup->plan;
    const size_t capacity = (size_t)(plan->count / plan->threads) + 1;
    crew->bots = memory_alloc(capacity, sizeof *crew->bots);
    crew->due_us = memory_alloc(capacity, sizeof *crew->due_us);
    crew->context.plan = plan;
    crew->context.name = setup->name;
    crew->context.password = setup->password;
    crew->context.address = setup->server;
    if (!impairment_is_set(plan->impairment)) {
        return true;
    }
    const uint64_t seed = hash_add(hash_add(1, (uint64_t)plan->seed), number);
    crew->relay = relay_start(setup->server, plan->impairment, seed, error);
    if (crew->relay != NULL) {
        crew->context.address = relay_address(crew->relay);
    }
    return crew->relay != NULL;
}

static bool start_thread(Worker *worker, Error *error) {
    sem_init(&worker->start, 0, 0);
    sem_init(&worker->done, 0, 0);
    const int cause = pthread_create(&worker->thread, NULL, work, worker);
    worker->has_thread = cause == 0;
    return worker->has_thread ||
           error_set(error, "cannot start a thread: %s; try fewer --threads", strerror(cause));
}

Swarm *swarm_create(const SwarmSetup *setup, Error *error) {
    Swarm *swarm = memory_alloc(1, sizeof *swarm);
    swarm->worker_count = (uint32_t)setup->plan->threads;
    swarm->workers = memory_alloc(swarm->worker_count, sizeof *swarm->workers);
    swarm->cores = machine_cores();
    for (uint32_t i = 0; i < swarm->worker_count; i++) {
        Worker *worker = &swarm->workers[i];
        if (!start_crew(&worker->crew, setup, i, error) ||
            (i > 0 && !start_thread(worker, error))) {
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
        if (worker->has_thread) {
            worker->deadline_us = NEVER_US;
            sem_post(&worker->start);
            pthread_join(worker->thread, NULL);
            sem_destroy(&worker->start);
            sem_destroy(&worker->done);
        }
        Crew *crew = &worker->crew;
        for (uint32_t i = 0; i < crew->count; i++) {
            bot_destroy(&crew->bots[i]);
        }
        relay_stop(crew->relay);
        free(crew->bots);
        free(crew->due_us);
    }
    free(swarm->workers);
    free(swarm);
}

static Crew *crew_of(const Swarm *swarm, uint32_t number) {
    return &swarm->workers[number % swarm->worker_count].crew;
}

static Bot *bot_at(const Swarm *swarm, uint32_t number) {
    return &crew_of(swarm, number)->bots[number / swarm->worker_count];
}

void swarm_grow(Swarm *swarm, uint32_t count, int64_t from_us, int64_t ramp_us) {
    const uint32_t first = swarm->bot_count;
    for (uint32_t number = first; number < count; number++) {
        Crew *crew = crew_of(swarm, number);
        bot_init(&crew->bots[crew->count], &crew->context, number);
        crew->due_us[crew->count++] = from_us + ramp_us * (number - first) / (count - first);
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
            crew_of(swarm, number)->due_us[number / swarm->worker_count] = NEVER_US;
        }
    }
}

// The tester is as busy as its busiest thread, or as its cores are with all threads together.
static void take_tally(Swarm *swarm) {
    const int64_t now_us = clock_now_us();
    const int64_t cpu_us = machine_own_cpu_us();
    const uint64_t elapsed_us = (uint64_t)(now_us - swarm->counted_us);
    uint64_t busy_us = (uint64_t)(cpu_us - swarm->counted_cpu_us) / swarm->cores;
    swarm->counted_us = now_us;
    swarm->counted_cpu_us = cpu_us;

    memset(&swarm->tally, 0, sizeof swarm->tally);
    for (uint32_t i = 0; i < swarm->worker_count; i++) {
        Crew *crew = &swarm->workers[i].crew;
        tally_add(&swarm->tally, &crew->context.tally);
        memset(&crew->context.tally, 0, sizeof crew->context.tally);
        busy_us = crew->busy_us > busy_us ? crew->busy_us : busy_us;
    }
    swarm->tally.counters[COUNTER_ELAPSED_US] = elapsed_us;
    swarm->tally.counters[COUNTER_BUSY_US] = busy_us < elapsed_us ? busy_us : elapsed_us;
}

const Tally *swarm_run_until(Swarm *swarm, int64_t deadline_us) {
    for (uint32_t i = 1; i < swarm->worker_count; i++) {
        swarm->workers[i].deadline_us = deadline_us;
        sem_post(&swarm->workers[i].start);
    }
    crew_run_until(&swarm->workers[0].crew, deadline_us);
    for (uint32_t i = 1; i < swarm->worker_count; i++) {
        await(&swarm->workers[i].done);
    }
    take_tally(swarm);
    return &swarm->tally;
}

Census swarm_census(const Swarm *swarm) {
    Census census = {0};
    for (uint32_t number = 0; number < swarm->bot_count; number++) {
        const Bot *bot = bot_at(swarm, number);
        census.in_state[bot->state]++;
        census.silent += gauge_is_silent(&bot->gauge);
        if (census.witness == NULL && bot->client != NULL && client_arena(bot->client) != NULL) {
            census.witness = bot->client;
        }
    }
    return census;
}
