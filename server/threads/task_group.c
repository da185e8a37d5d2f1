#include "server/threads/task_group.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "server/threads/worker.h"

typedef struct {
    TaskGroup *group;
    TaskFunction run, discard;
    void *context;
    bool is_awaited, is_done; // whoever awaits it frees it
} Task;

void task_group_init(TaskGroup *group, uint32_t limit) {
    *group = (TaskGroup){.limit = limit};
    pthread_mutex_init(&group->lock, NULL);
    pthread_cond_init(&group->task_ended, NULL);
}

// With the lock held. False at the deadline.
static bool await_any_end(TaskGroup *group, int64_t deadline_us) {
    const struct timespec deadline = timespec_from_us(deadline_us);
    return pthread_cond_clockwait(&group->task_ended, &group->lock, CLOCK_MONOTONIC, &deadline) ==
           0;
}

bool task_group_finish(TaskGroup *group, int64_t deadline_us) {
    pthread_mutex_lock(&group->lock);
    while (group->running > 0 && await_any_end(group, deadline_us)) {
    }
    const bool is_finished = group->running == 0;
    pthread_mutex_unlock(&group->lock);
    if (is_finished) {
        pthread_cond_destroy(&group->task_ended);
        pthread_mutex_destroy(&group->lock);
    }
    return is_finished;
}

static void *run_task(void *context) {
    Task *task = context;
    TaskGroup *group = task->group;
    task->run(task->context);
    pthread_mutex_lock(&group->lock);
    task->is_done = true;
    if (!task->is_awaited) {
        if (task->discard != NULL) {
            task->discard(task->context);
        }
        free(task);
    }
    group->running--;
    pthread_cond_broadcast(&group->task_ended);
    pthread_mutex_unlock(&group->lock);
    return NULL;
}

// With the lock held. NULL if it cannot.
static Task *start(Task wanted) {
    TaskGroup *group = wanted.group;
    Task *task = memory_alloc(1, sizeof *task);
    *task = wanted;
    pthread_t thread;
    if (group->running == group->limit || pthread_create(&thread, NULL, run_task, task) != 0) {
        free(task);
        return NULL;
    }
    pthread_detach(thread);
    group->running++;
    return task;
}

bool task_group_start(TaskGroup *group, TaskFunction run, void *context) {
    pthread_mutex_lock(&group->lock);
    const bool has_started = start((Task){.group = group, .run = run, .context = context}) != NULL;
    pthread_mutex_unlock(&group->lock);
    return has_started;
}

TaskOutcome task_group_call(TaskGroup *group, TaskFunction run, TaskFunction discard, void *context,
                            int32_t patience_ms) {
    const int64_t deadline_us = clock_now_us() + (int64_t)patience_ms * US_PER_MS;
    pthread_mutex_lock(&group->lock);
    Task *task = start((Task){group, run, discard, context, .is_awaited = true});
    TaskOutcome outcome = TASK_NOT_STARTED;
    if (task != NULL) {
        while (!task->is_done && await_any_end(group, deadline_us)) {
        }
        outcome = task->is_done ? TASK_DONE : TASK_ABANDONED;
        task->is_awaited = false;
    }
    if (outcome == TASK_DONE) {
        free(task);
    }
    pthread_mutex_unlock(&group->lock);
    return outcome;
}
