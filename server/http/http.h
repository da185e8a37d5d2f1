// http.h: serves /metrics, /healthz and /status from a thread of its own.
#pragma once

#include <stdatomic.h>

#include "server/host/host.h"
#include "server/http_daemon/http_daemon.h"
#include "server/log/log_spool.h"
#include "server/threads/tick_queue.h"

typedef struct Http Http;

typedef struct {
    intptr_t listener; // from http_listen; taken over
    const Host *host;
    TickQueue *tick_queue;
    const LogSpool *log_spool;
    const atomic_int_fast64_t *heartbeat_us; // when the main loop last came round
} HttpSetup;

// For the tick thread. NULL, with the cause, on failure.
Http *http_start(const HttpSetup *setup, Error *error);
// Close the tick queue first. Safe on NULL.
void http_stop(Http *http);
