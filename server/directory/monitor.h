// monitor.h: serves the directory's /servers.json, /metrics and /healthz from a thread of its own.
#pragma once

#include <stdatomic.h>

#include "server/directory/directory.h"
#include "server/log/log_spool.h"
#include "server/threads/tick_queue.h"

typedef struct {
    Address address; // port 0 is replaced with the one that was picked
    const Directory *directory;
    DirectoryLimits limits;
    TickQueue *queue;
    const LogSpool *log_spool;
    const atomic_int_fast64_t *heartbeat_us; // when the main loop last came round
} MonitorSetup;

typedef struct Monitor Monitor;

Monitor *monitor_start(MonitorSetup *setup, Error *error);
// Close the queue first. Safe on NULL.
void monitor_stop(Monitor *monitor);
