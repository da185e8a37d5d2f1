// The table of TCP connections, and the limits on their number and time.
#include "server/web/state.h"

#include "platform/clock.h"
#include "platform/tcp.h"

enum { ACCEPTS_PER_TURN = 16, LEAST_PER_ADDRESS = 64, CONNECTIONS_PER_PLAYER = 4 };

WebLimits web_limits(int32_t players_per_address) {
    const uint32_t wanted = CONNECTIONS_PER_PLAYER * (uint32_t)players_per_address;
    return (WebLimits){.connections = WEB_MAX_CONNECTIONS,
                       .connections_per_address =
                           wanted > LEAST_PER_ADDRESS ? wanted : LEAST_PER_ADDRESS,
                       .request_ms = 10000,
                       .download_ms = 300000,
                       .unused_ms = 15000};
}

static bool is_live(const WebConnection *connection) {
    return connection->wsi != NULL && !connection->is_ending;
}

// The library then finds the socket dead, and releases it without waiting for the other end.
static void end(Web *web, WebConnection *connection) {
    tcp_hang_up(connection->handle);
    connection->is_ending = true;
    web->counts.connections--;
}

bool connections_is_proxy(const Web *web, Address address) {
    return web->setup.has_proxy && address_range_holds(web->setup.proxy, address);
}

bool connections_crowd(const Web *web, Address visitor, const WebConnection *except) {
    if (address_is_loopback(visitor) || connections_is_proxy(web, visitor)) {
        return false;
    }
    const AddressGroup group = address_group(visitor);
    uint32_t count = 0;
    for (size_t i = 0; i < WEB_TABLE_SIZE; i++) {
        const WebConnection *other = &web->connections[i];
        count += other != except && is_live(other) && address_group(other->visitor) == group;
    }
    return count >= web->setup.limits.connections_per_address;
}

// The oldest that is not a WebSocket makes way, so that stalled requests keep nobody out.
static WebConnection *find_room(Web *web) {
    WebConnection *unused = NULL;
    WebConnection *oldest = NULL;
    for (size_t i = WEB_TABLE_SIZE; i-- > 0;) {
        WebConnection *connection = &web->connections[i];
        if (connection->wsi == NULL) {
            unused = connection;
        } else if (is_live(connection) && connection->socket == NULL &&
                   (oldest == NULL || connection->opened_us <= oldest->opened_us)) {
            oldest = connection;
        }
    }
    if (unused == NULL || web->counts.connections < web->setup.limits.connections) {
        return unused;
    }
    if (oldest == NULL) {
        return NULL;
    }
    web->counts.refusals++;
    end(web, oldest);
    return unused;
}

static void adopt(Web *web, WebConnection *connection, intptr_t handle, Address peer) {
    const uint32_t place = (uint32_t)(connection - web->connections);
    const uint32_t uses = connection->id / WEB_TABLE_SIZE % (UINT32_MAX / WEB_TABLE_SIZE - 1) + 1;
    *connection = (WebConnection){.handle = handle,
                                  .id = uses * WEB_TABLE_SIZE + place,
                                  .peer = peer,
                                  .visitor = peer,
                                  .opened_us = clock_now_us()};
    connections_allow(connection, web->setup.limits.request_ms);
    // If this fails, the library closes the socket.
    connection->wsi = lws_adopt_descriptor_vhost_via_info(
        &(lws_adopt_desc_t){.vh = web->vhost,
                            .type = LWS_ADOPT_SOCKET | LWS_ADOPT_HTTP,
                            .fd.sockfd = (lws_sockfd_type)handle,
                            .opaque = connection});
    web->counts.connections += connection->wsi != NULL;
}

void connections_accept(Web *web) {
    for (int32_t i = 0; i < ACCEPTS_PER_TURN; i++) {
        intptr_t handle = 0;
        Address peer;
        const TcpArrival arrival = tcp_accept(web->listener_handle, &handle, &peer);
        if (arrival == TCP_NO_RESOURCES) {
            // The listener stays readable, so it rests until the next sweep.
            lws_rx_flow_control(web->listener, 0);
        }
        if (arrival != TCP_ARRIVED) {
            return;
        }
        WebConnection *connection = connections_crowd(web, peer, NULL) ? NULL : find_room(web);
        if (connection != NULL) {
            adopt(web, connection, handle, peer);
        } else {
            web->counts.refusals++;
            tcp_close(handle);
        }
    }
}

void connections_allow(WebConnection *connection, int32_t time_ms) {
    connection->deadline_us = clock_now_us() + (int64_t)time_ms * US_PER_MS;
}

void connections_end_overdue(Web *web) {
    const int64_t now_us = clock_now_us();
    for (size_t i = 0; i < WEB_TABLE_SIZE; i++) {
        if (is_live(&web->connections[i]) && now_us > web->connections[i].deadline_us) {
            end(web, &web->connections[i]);
        }
    }
}

void connections_release(Web *web, WebConnection *connection) {
    if (connection->socket != NULL) {
        sockets_close(web, connection);
    }
    web->counts.connections -= is_live(connection);
    connection->wsi = NULL;
}
