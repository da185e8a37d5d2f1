#include "server/http/http.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <microhttpd.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/memory_stream.h"
#include "platform/tcp.h"
#include "server/host/status.h"
#include "server/http/metrics.h"

enum {
    MAX_CONNECTIONS = 64,
    CONNECTION_BYTES = 16 << 10,
    SILENCE_S = 10,
    STALLED_AFTER_MS = 3000,
    TICK_PATIENCE_MS = 250,
    STATUS_FRESH_MS = 10,
};

#define PLAIN_TEXT "text/plain; charset=utf-8"

struct Http {
    HttpSetup setup;
    struct MHD_Daemon *daemon;
    Status *status;
    int64_t refreshed_us;
    MHD_socket connections[MAX_CONNECTIONS]; // oldest first
    size_t connection_count;
};

intptr_t http_listen(Address *address, Error *error) {
    const intptr_t listener = tcp_listen(address, error);
    if (listener < 0) {
        error_prefix(error, "cannot serve HTTP on %s: ", address_text(*address).text);
    }
    return listener;
}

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

typedef struct {
    unsigned status;
    const char *content_type;
} Answer;

static Answer write_body(Http *http, const char *method, const char *path, FILE *body) {
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0) {
        fputs("only GET and HEAD are served\n", body);
        return (Answer){MHD_HTTP_METHOD_NOT_ALLOWED, PLAIN_TEXT};
    }
    if (strcmp(path, "/healthz") == 0) {
        const bool is_stalled = loop_is_stalled(http);
        fputs(is_stalled ? "the main loop has stopped\n" : "ok\n", body);
        return (Answer){is_stalled ? MHD_HTTP_SERVICE_UNAVAILABLE : MHD_HTTP_OK, PLAIN_TEXT};
    }
    if (strcmp(path, "/status") == 0) {
        status_write_json(body, fresh_status(http));
        return (Answer){MHD_HTTP_OK, "application/json"};
    }
    if (strcmp(path, "/metrics") == 0) {
        status_write_metrics(body, fresh_status(http), log_spool_dropped(http->setup.log_spool));
        return (Answer){MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8"};
    }
    fputs("try /metrics, /healthz or /status\n", body);
    return (Answer){MHD_HTTP_NOT_FOUND, PLAIN_TEXT};
}

// Answers on the first call, so an upload is never read.
static enum MHD_Result serve(void *context, struct MHD_Connection *connection, const char *path,
                             const char *method, const char *version, const char *upload,
                             size_t *upload_size, // NOLINT(readability-non-const-parameter): MHD's
                             void **request) {
    (void)version, (void)upload, (void)upload_size, (void)request;
    MemoryStream body;
    if (!memory_stream_open(&body)) {
        return MHD_NO;
    }
    const Answer answer = write_body(context, method, path, body.file);
    memory_stream_close(&body);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body.size, body.text, MHD_RESPMEM_MUST_FREE);
    if (response == NULL) {
        free(body.text);
        return MHD_NO;
    }
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, answer.content_type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    const enum MHD_Result result = MHD_queue_response(connection, answer.status, response);
    MHD_destroy_response(response);
    return result;
}

static void forget_connection(Http *http, size_t index) {
    http->connection_count--;
    memmove(&http->connections[index], &http->connections[index + 1],
            (http->connection_count - index) * sizeof(MHD_socket));
}

// The oldest connection makes way, so stalled clients cannot keep a health check out.
static void track_connection(void *context, struct MHD_Connection *connection, void **unused,
                             enum MHD_ConnectionNotificationCode change) {
    (void)unused;
    Http *http = context;
    const MHD_socket fd =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    for (size_t i = 0; i < http->connection_count; i++) {
        if (http->connections[i] == fd) {
            forget_connection(http, i);
        }
    }
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        if (http->connection_count == MAX_CONNECTIONS) {
            tcp_hang_up((intptr_t)http->connections[0]);
            forget_connection(http, 0);
        }
        http->connections[http->connection_count++] = fd;
    }
}

Http *http_start(const HttpSetup *setup, Error *error) {
    Http *http = memory_alloc(1, sizeof *http);
    http->setup = *setup;
    http->status = status_create(setup->host);
    // The library's own limit leaves room for connections that are making way.
    http->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, serve, http,
        MHD_OPTION_LISTEN_SOCKET, (MHD_socket)setup->listener, MHD_OPTION_CONNECTION_LIMIT,
        2U * MAX_CONNECTIONS, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENCE_S, MHD_OPTION_NOTIFY_CONNECTION,
        track_connection, http, MHD_OPTION_END);
    if (http->daemon == NULL) {
        error_set(error, "cannot start the HTTP server: %s", strerror(errno));
        http_stop(http);
        return NULL;
    }
    return http;
}

void http_stop(Http *http) {
    if (http == NULL) {
        return;
    }
    if (http->daemon != NULL) {
        MHD_stop_daemon(http->daemon);
    }
    free(http->status);
    free(http);
}
