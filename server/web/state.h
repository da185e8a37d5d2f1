// state.h: what the files of this folder share. All of it belongs to the web thread, but for what
// is atomic or never changes.
#pragma once

#include <libwebsockets.h>

#include "server/threads/worker.h"
#include "server/web/datagram_ring.h"
#include "server/web/site.h"
#include "server/web/web.h"

enum {
    WEB_MAX_CONNECTIONS = 768, // with the rest of the server's, under the usual 1,024 descriptors
    WEB_TABLE_SIZE = WEB_MAX_CONNECTIONS + 32, // some are still making way
    WEB_HEADERS_BYTES = 8 << 10,
};

typedef struct WebSocket WebSocket;

// One TCP connection. It asks for one file, or becomes a WebSocket.
typedef struct {
    struct lws *wsi; // NULL while the entry is free
    intptr_t handle;
    uint32_t id;     // its place in the table, plus the table's size for each use
    Address peer;    // the other end of the TCP connection
    Address visitor; // the same, unless the host's proxy speaks for someone
    int64_t opened_us, deadline_us;
    bool is_ending;
    const char *unsent; // of the answer's body
    size_t unsent_size;
    WebSocket *socket; // NULL unless it is one
} WebConnection;

struct Web {
    WebSetup setup;
    WebLink link;
    Site *site;
    struct lws_context *context;
    struct lws_vhost *vhost;
    struct lws *listener;
    intptr_t listener_handle;
    lws_sorted_usec_list_t sweep_timer;
    Worker worker;
    atomic_bool is_stopping;
    void (*wake)(void *context);
    void *wake_context;
    WebConnection connections[WEB_TABLE_SIZE];

    struct {
        atomic_uint_fast64_t connections, sockets, pages, refusals, dropped_in, dropped_out;
    } counts;
    // Each is set by the thread that fills the ring when it wakes the other, which clears it.
    atomic_bool inbox_is_announced, outbox_is_announced;
    DatagramRing inbox, outbox; // from browsers; to them
};

// connections.c
void connections_accept(Web *web);
bool connections_is_proxy(const Web *web, Address address);
// Whether so many come from this address that there is no room for one more beside `except`.
bool connections_crowd(const Web *web, Address visitor, const WebConnection *except);
void connections_allow(WebConnection *connection, int32_t time_ms);
void connections_end_overdue(Web *web);
void connections_release(Web *web, WebConnection *connection);

// requests.c. These and those below that return bool give false to close the connection.
bool requests_answer(Web *web, WebConnection *connection, const char *path);
bool requests_allow_upgrade(Web *web, WebConnection *connection, const char *protocol);
bool requests_write_body(WebConnection *connection);

// sockets.c
void sockets_open(Web *web, WebConnection *connection);
bool sockets_read(Web *web, WebConnection *connection, const void *bytes, size_t size);
// Hands what the tick has sent to the sockets that it is for.
void sockets_deal_outbox(Web *web);
bool sockets_write(Web *web, WebConnection *connection);
void sockets_close(Web *web, WebConnection *connection);
