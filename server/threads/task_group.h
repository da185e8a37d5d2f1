// task_group.h: runs functions on short-lived threads, so that one that stalls holds up no other.
#pragma once

#include "platform/thread.h"

typedef struct {
    Mutex *lock; // notified when a task ends
    uint32_t running, limit;
} TaskGroup;

typedef void (*TaskFunction)(void *context);

// The group must not move.
void task_group_init(TaskGroup *group, uint32_t limit);
// False if a task is still running at the deadline; all that it uses must then be left alone.
bool task_group_finish(TaskGroup *group, int64_t deadline_us);

// False if `limit` are running, or the system has no thread to give.
bool task_group_start(TaskGroup *group, TaskFunction run, void *context);

typedef enum { TASK_DONE, TASK_NOT_STARTED, TASK_ABANDONED } TaskOutcome;

// Starts it and waits. An abandoned task keeps `context`, and calls `discard` if it ever ends.
TaskOutcome task_group_call(TaskGroup *group, TaskFunction run, TaskFunction discard, void *context,
                            int32_t patience_ms);
