#include "server/threads/task_group.h"

#include <stdlib.h>

#include "base/memory.h"
#include "platform/clock.h"

typedef struct {
    TaskGroup *group;
    TaskFunction run, discard;
    void *context;
    bool is_awaited, is_done; // whoever awaits it frees it
} Task;

void task_group_init(TaskGroup *group, uint32_t limit) {
    *group = (TaskGroup){.limit = limit};
    group->lock = mutex_create();
}

bool task_group_finish(TaskGroup *group, int64_t deadline_us) {
    mutex_lock(group->lock);
    while (group->running > 0 && mutex_wait_until(group->lock, deadline_us)) {
    }
    const bool is_finished = group->running == 0;
    mutex_unlock(group->lock);
    if (is_finished) {
        mutex_destroy(group->lock);
    }
    return is_finished;
}

static void run_task(void *context) {
    Task *task = context;
    TaskGroup *group = task->group;
    task->run(task->context);
    mutex_lock(group->lock);
    task->is_done = true;
    if (!task->is_awaited) {
        if (task->discard != NULL) {
            task->discard(task->context);
        }
        free(task);
    }
    group->running--;
    mutex_notify_all(group->lock);
    mutex_unlock(group->lock);
}

// With the lock held. NULL if it cannot.
static Task *start(Task wanted) {
    TaskGroup *group = wanted.group;
    Task *task = memory_alloc(1, sizeof *task);
    *task = wanted;
    Error unused;
    Thread *thread = group->running < group->limit ? thread_start(run_task, task, &unused) : NULL;
    if (thread == NULL) {
        free(task);
        return NULL;
    }
    thread_detach(thread);
    group->running++;
    return task;
}

bool task_group_start(TaskGroup *group, TaskFunction run, void *context) {
    mutex_lock(group->lock);
    const bool has_started = start((Task){.group = group, .run = run, .context = context}) != NULL;
    mutex_unlock(group->lock);
    return has_started;
}

TaskOutcome task_group_call(TaskGroup *group, TaskFunction run, TaskFunction discard, void *context,
                            int32_t patience_ms) {
    const int64_t deadline_us = clock_now_us() + (int64_t)patience_ms * US_PER_MS;
    mutex_lock(group->lock);
    Task *task = start((Task){group, run, discard, context, .is_awaited = true});
    TaskOutcome outcome = TASK_NOT_STARTED;
    if (task != NULL) {
        while (!task->is_done && mutex_wait_until(group->lock, deadline_us)) {
        }
        outcome = task->is_done ? TASK_DONE : TASK_ABANDONED;
        task->is_awaited = false;
    }
    if (outcome == TASK_DONE) {
        free(task);
    }
    mutex_unlock(group->lock);
    return outcome;
}
