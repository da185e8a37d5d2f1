#include "server/http_daemon/http_daemon.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <microhttpd.h>

#include "base/memory.h"
#include "platform/memory_stream.h"
#include "platform/tcp.h"

enum { CONNECTION_BYTES = 16 << 10, SILENCE_S = 10 };

struct HttpDaemon {
    struct MHD_Daemon *daemon;
    HttpWriter write;
    void *context;
    size_t connection_count, max_connections;
    MHD_socket connections[]; // oldest first
};

intptr_t http_listen(Address *address, Error *error) {
    const intptr_t listener = tcp_listen(address, error);
    if (listener < 0) {
        error_prefix(error, "cannot serve HTTP on %s: ", address_text(*address).text);
    }
    return listener;
}

static HttpAnswer write_body(const HttpDaemon *http, const char *method, const char *path,
                             FILE *body) {
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0) {
        fputs("only GET and HEAD are served\n", body);
        return (HttpAnswer){HTTP_METHOD_NOT_ALLOWED, HTTP_PLAIN_TEXT};
    }
    return http->write(http->context, path, body);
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
    const HttpAnswer answer = write_body(context, method, path, body.file);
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

static void forget_connection(HttpDaemon *http, size_t index) {
    http->connection_count--;
    memmove(&http->connections[index], &http->connections[index + 1],
            (http->connection_count - index) * sizeof(MHD_socket));
}

// The oldest connection makes way, so stalled clients cannot keep a health check out.
static void track_connection(void *context, struct MHD_Connection *connection, void **unused,
                             enum MHD_ConnectionNotificationCode change) {
    (void)unused;
    HttpDaemon *http = context;
    const MHD_socket fd =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    for (size_t i = 0; i < http->connection_count; i++) {
        if (http->connections[i] == fd) {
            forget_connection(http, i);
        }
    }
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        if (http->connection_count == http->max_connections) {
            tcp_hang_up((intptr_t)http->connections[0]);
            forget_connection(http, 0);
        }
        http->connections[http->connection_count++] = fd;
    }
}

HttpDaemon *http_daemon_start(intptr_t listener, uint32_t max_connections, HttpWriter write,
                              void *context, Error *error) {
    HttpDaemon *http = memory_alloc(1, sizeof *http + max_connections * sizeof(MHD_socket));
    *http = (HttpDaemon){.write = write, .context = context, .max_connections = max_connections};
    // The library's own limit leaves room for connections that are making way.
    http->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, serve, http,
        MHD_OPTION_LISTEN_SOCKET, (MHD_socket)listener, MHD_OPTION_CONNECTION_LIMIT,
        2U * max_connections, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENCE_S, MHD_OPTION_NOTIFY_CONNECTION,
        track_connection, http, MHD_OPTION_END);
    if (http->daemon == NULL) {
        error_set(error, "cannot start the HTTP server: %s", strerror(errno));
        free(http);
        return NULL;
    }
    return http;
}

void http_daemon_stop(HttpDaemon *http) {
    if (http != NULL) {
        MHD_stop_daemon(http->daemon);
        free(http);
    }
}
