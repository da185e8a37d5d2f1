#include "server/http/http.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "server/host/status.h"
#include "server/http/metrics.h"
#include "server/http_daemon/prometheus.h"

enum {
    MAX_CONNECTIONS = 64,
    STALLED_AFTER_MS = 3000,
    TICK_PATIENCE_MS = 250,
    STATUS_FRESH_MS = 10,
};

struct Http {
    HttpSetup setup;
    HttpDaemon *daemon;
    Status *status;
    int64_t refreshed_us;
    time_t started;
};

static bool loop_is_stalled(const Http *http) {
    return clock_now_us() - *http->setup.heartbeat_us > STALLED_AFTER_MS * US_PER_MS;
}

static void copy_status(void *context) {
    Http *http = context;
    status_refresh(http->status, http->setup.host);
}

// The tick thread copies only when asked, and at most once a tick. If it is stuck, the last copy
// has to do.
static const Status *fresh_status(Http *http) {
    if (clock_now_us() - http->refreshed_us > STATUS_FRESH_MS * US_PER_MS &&
        !loop_is_stalled(http)) {
        tick_queue_call(http->setup.tick_queue, copy_status, http, TICK_PATIENCE_MS);
        http->refreshed_us = clock_now_us();
    }
    return http->status;
}

static HttpAnswer write_body(void *context, const char *path, FILE *body) {
    Http *http = context;
    if (strcmp(path, "/healthz") == 0) {
        const bool is_stalled = loop_is_stalled(http);
        fputs(is_stalled ? "the main loop has stopped\n" : "ok\n", body);
        return (HttpAnswer){is_stalled ? HTTP_UNAVAILABLE : HTTP_OK, HTTP_PLAIN_TEXT};
    }
    if (strcmp(path, "/status") == 0) {
        status_write_json(body, fresh_status(http));
        return (HttpAnswer){HTTP_OK, "application/json"};
    }
    if (strcmp(path, "/metrics") == 0) {
        status_write_metrics(body, fresh_status(http), log_spool_dropped(http->setup.log_spool));
        prometheus_write_process(body, http->started);
        return (HttpAnswer){HTTP_OK, HTTP_METRICS_TEXT};
    }
    fputs("try /metrics, /healthz or /status\n", body);
    return (HttpAnswer){HTTP_NOT_FOUND, HTTP_PLAIN_TEXT};
}

Http *http_start(const HttpSetup *setup, Error *error) {
    Http *http = memory_alloc(1, sizeof *http);
    http->setup = *setup;
    http->started = time(NULL);
    http->status = status_create(setup->host);
    http->daemon = http_daemon_start(setup->listener, MAX_CONNECTIONS, write_body, http, error);
    if (http->daemon == NULL) {
        http_stop(http);
        return NULL;
    }
    return http;
}

void http_stop(Http *http) {
    if (http != NULL) {
        http_daemon_stop(http->daemon);
        free(http->status);
        free(http);
    }
}
