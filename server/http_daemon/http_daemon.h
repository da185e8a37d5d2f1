// http_daemon.h: answers GET and HEAD from a thread of its own, within limits.
#pragma once

#include <stdio.h>

#include "net/address.h"

#define HTTP_PLAIN_TEXT "text/plain; charset=utf-8"
#define HTTP_METRICS_TEXT "text/plain; version=0.0.4; charset=utf-8"

typedef enum {
    HTTP_OK = 200,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_UNAVAILABLE = 503
} HttpStatus;

typedef struct {
    HttpStatus status;
    const char *content_type;
} HttpAnswer;

typedef HttpAnswer (*HttpWriter)(void *context, const char *path, FILE *body);

typedef struct HttpDaemon HttpDaemon;

// Returns the socket, or -1. Port 0 is replaced with the one that was picked.
intptr_t http_listen(Address *address, Error *error);
// Takes over the listener. NULL, with the cause, on failure.
HttpDaemon *http_daemon_start(intptr_t listener, uint32_t max_connections, HttpWriter write,
                              void *context, Error *error);
// Safe on NULL.
void http_daemon_stop(HttpDaemon *http);
