// WebSockets: one binary message is one datagram. As on UDP, what cannot go in time is dropped.
#include "server/web/state.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/rate_limit.h"
#include "net/header.h"
#include "platform/clock.h"
#include "platform/tcp.h"

enum { QUEUE_SIZE = 16, STALE_AFTER_US = 100 * US_PER_MS };

// So that no socket can fill the inbox, which they all share.
static const Rate rate_while_dialling = {.burst = 16, .every_us = 25 * US_PER_MS};
static const Rate rate_in_play = {.burst = 256, .every_us = 2 * US_PER_MS};

typedef struct {
    int64_t queued_us;
    uint32_t size;
    uint8_t frame[LWS_PRE + DATAGRAM_MAX_BYTES]; // the library puts its header before the bytes
} Outgoing;

struct WebSocket {
    bool is_in_play; // the wire has sealed something for it
    RateLimit allowance;
    Datagram incoming;
    uint32_t first, count;
    Outgoing queue[QUEUE_SIZE];
};

void sockets_open(Web *web, WebConnection *connection) {
    connection->socket = memory_alloc(1, sizeof(WebSocket));
    connection->socket->incoming.route =
        (Route){.remote = connection->visitor, .web_socket = connection->id};
    tcp_keep_no_backlog(connection->handle);
    connections_allow(connection, web->setup.limits.unused_ms);
    web->counts.sockets++;
}

static void deliver(Web *web, const Datagram *datagram) {
    web->counts.dropped_in += !datagram_ring_push(&web->inbox, datagram);
    if (!atomic_exchange(&web->inbox_is_announced, true)) {
        web->wake(web->wake_context);
    }
}

bool sockets_read(Web *web, WebConnection *connection, const void *bytes, size_t size) {
    WebSocket *socket = connection->socket;
    Datagram *datagram = &socket->incoming;
    const bool is_binary = lws_frame_is_binary(connection->wsi);
    if (!is_binary || datagram->size + size + lws_remaining_packet_payload(connection->wsi) >
                          DATAGRAM_MAX_BYTES) {
        web->counts.refusals++;
        lws_close_reason(connection->wsi,
                         is_binary ? LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE
                                   : LWS_CLOSE_STATUS_UNACCEPTABLE_OPCODE,
                         NULL, 0);
        return false;
    }
    if (size > 0) {
        memcpy(datagram->bytes + datagram->size, bytes, size);
        datagram->size += (uint32_t)size;
    }
    if (!lws_is_final_fragment(connection->wsi) || datagram->size == 0) {
        return true;
    }
    if (rate_limit_take(&socket->allowance, socket->is_in_play ? rate_in_play : rate_while_dialling,
                        clock_now_us())) {
        deliver(web, datagram);
    } else {
        web->counts.dropped_in++;
    }
    datagram->size = 0;
    return true;
}

static Outgoing *take_oldest(WebSocket *socket) {
    Outgoing *oldest = &socket->queue[socket->first];
    socket->first = (socket->first + 1) % QUEUE_SIZE;
    socket->count--;
    return oldest;
}

static void enqueue(Web *web, WebConnection *connection, const Datagram *datagram) {
    WebSocket *socket = connection->socket;
    if (socket->count == QUEUE_SIZE) {
        take_oldest(socket);
        web->counts.dropped_out++;
    }
    Outgoing *newest = &socket->queue[(socket->first + socket->count++) % QUEUE_SIZE];
    newest->queued_us = clock_now_us();
    newest->size = datagram->size;
    memcpy(newest->frame + LWS_PRE, datagram->bytes, datagram->size);
    const DatagramKind kind = header_read(datagram).kind;
    if (kind >= DATAGRAM_PAYLOAD && kind <= DATAGRAM_ECHO) {
        socket->is_in_play = true;
        connections_allow(connection, web->setup.limits.unused_ms);
    }
    lws_callback_on_writable(connection->wsi);
}

void sockets_deal_outbox(Web *web) {
    web->outbox_is_announced = false;
    for (Datagram datagram; datagram_ring_pop(&web->outbox, &datagram);) {
        const uint32_t id = datagram.route.web_socket;
        WebConnection *connection = &web->connections[id % WEB_TABLE_SIZE];
        if (connection->id == id && connection->socket != NULL) {
            enqueue(web, connection, &datagram);
        }
    }
}

// The socket is writable only when the system has sent all that it was given, so datagrams wait
// here, where they can still be dropped. ENet repeats those that were reliable.
bool sockets_write(Web *web, WebConnection *connection) {
    WebSocket *socket = connection->socket;
    const int64_t now_us = clock_now_us();
    while (socket->count > 0) {
        Outgoing *oldest = take_oldest(socket);
        if (now_us - oldest->queued_us <= STALE_AFTER_US) {
            if (socket->count > 0) {
                lws_callback_on_writable(connection->wsi);
            }
            return lws_write(connection->wsi, oldest->frame + LWS_PRE, oldest->size,
                             LWS_WRITE_BINARY) >= 0;
        }
        web->counts.dropped_out++;
    }
    return true;
}

void sockets_close(Web *web, WebConnection *connection) {
    WebSocket *socket = connection->socket;
    if (socket->is_in_play && !web->is_stopping) {
        socket->incoming.size = 0;
        deliver(web, &socket->incoming);
    }
    free(socket);
    connection->socket = NULL;
    web->counts.sockets--;
}
