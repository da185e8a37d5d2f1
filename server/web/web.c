// The web thread, and what libwebsockets tells it.
#include "server/web/state.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/tcp.h"

#define SUBPROTOCOL "sortie"

enum { SWEEP_EVERY_US = US_PER_S, SPARE_DESCRIPTORS = 8, READ_BYTES = 4096, LAST_TURNS = 4 };

static bool take_event(Web *web, WebConnection *connection, enum lws_callback_reasons reason,
                       const void *bytes, size_t size) {
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return requests_answer(web, connection, bytes);
    case LWS_CALLBACK_HTTP_BODY:
        return false;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return requests_write_body(connection);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return requests_allow_upgrade(web, connection, bytes);
    case LWS_CALLBACK_ESTABLISHED:
        sockets_open(web, connection);
        return true;
    case LWS_CALLBACK_RECEIVE:
        return sockets_read(web, connection, bytes, size);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return sockets_write(web, connection);
    case LWS_CALLBACK_WSI_DESTROY:
        connections_release(web, connection);
        return true;
    default:
        return true;
    }
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *session, void *bytes,
                    size_t size) {
    (void)session;
    if (wsi == NULL) {
        return 0;
    }
    Web *web = lws_context_user(lws_get_context(wsi));
    if (reason == LWS_CALLBACK_RAW_RX_FILE) {
        connections_accept(web);
        return 0;
    }
    // Events of the library as a whole come with a stand-in that belongs to no connection.
    const bool is_general = reason == LWS_CALLBACK_PROTOCOL_INIT ||
                            reason == LWS_CALLBACK_PROTOCOL_DESTROY ||
                            reason == LWS_CALLBACK_EVENT_WAIT_CANCELLED;
    WebConnection *connection = is_general ? NULL : lws_get_opaque_user_data(wsi);
    return connection == NULL || take_event(web, connection, reason, bytes, size) ? 0 : -1;
}

static void sweep(lws_sorted_usec_list_t *timer) {
    Web *web = lws_container_of(timer, Web, sweep_timer);
    connections_end_overdue(web);
    lws_rx_flow_control(web->listener, 1);
    lws_sul_schedule(web->context, 0, timer, sweep, SWEEP_EVERY_US);
}

static void run(void *context) {
    Web *web = context;
    sweep(&web->sweep_timer);
    while (!web->is_stopping) {
        lws_service(web->context, 0);
        sockets_deal_outbox(web);
    }
    // The server's goodbyes. A negative timeout does not wait.
    sockets_deal_outbox(web);
    for (int32_t turn = 0; turn < LAST_TURNS; turn++) {
        lws_service(web->context, -1);
    }
}

// The listener is ours, and the library only watches it, so that a connection can be refused by its
// address before it costs anything.
static bool create_context(Web *web) {
    static const struct lws_protocols protocols[] = {
        {.name = SUBPROTOCOL, .callback = on_event, .rx_buffer_size = READ_BYTES}, {0}};
    const struct lws_context_creation_info info = {.port = CONTEXT_PORT_NO_LISTEN_SERVER,
                                                   .protocols = protocols,
                                                   .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
                                                   .user = web,
                                                   .max_http_header_data = WEB_HEADERS_BYTES,
                                                   .fd_limit_per_thread =
                                                       WEB_TABLE_SIZE + SPARE_DESCRIPTORS};
    web->context = lws_create_context(&info);
    web->vhost = web->context != NULL ? lws_create_vhost(web->context, &info) : NULL;
    if (web->vhost == NULL) {
        tcp_close(web->listener_handle);
        return false;
    }
    const lws_sock_file_fd_type listener = {.filefd = (lws_filefd_type)web->listener_handle};
    web->listener = lws_adopt_descriptor_vhost(web->vhost, LWS_ADOPT_RAW_FILE_DESC, listener,
                                               SUBPROTOCOL, NULL);
    return web->listener != NULL;
}

static Address address_for_visitors(Address bound) {
    if (!address_is_any(bound)) {
        return bound;
    }
    const Networks networks = ip_networks();
    const Network *home = networks_home(&networks);
    const bool is_served = home != NULL && (address_is_ipv4(home->own) || !address_is_ipv4(bound));
    return address_with_port(is_served ? home->own : address_ipv4(ADDRESS_LOOPBACK, 0),
                             address_port(bound));
}

static bool listen_for_browsers(Web *web, Error *error) {
    web->listener_handle = tcp_listen(&web->setup.address, error);
    if (web->listener_handle < 0 && web->setup.takes_any_port) {
        web->setup.address = address_with_port(web->setup.address, 0);
        web->listener_handle = tcp_listen(&web->setup.address, error);
    }
    if (web->listener_handle < 0) {
        return false;
    }
    snprintf(web->link.text, sizeof web->link.text, "http://%s/",
             address_text(address_for_visitors(web->setup.address)).text);
    return create_context(web) || error_set(error, "libwebsockets did not start");
}

bool web_has_own_page(void) {
    Site *site = site_load("", &(Error){0});
    if (site != NULL) {
        site_destroy(site);
    }
    return site != NULL;
}

ExitCode web_open(const WebSetup *setup, Web **opened, Error *error) {
    lws_set_log_level(0, NULL);
    Site *site = site_load(setup->root, error);
    if (site == NULL) {
        return EXIT_BAD_USAGE;
    }
    Web *web = memory_alloc(1, sizeof *web);
    web->setup = *setup;
    web->site = site;
    if (!listen_for_browsers(web, error)) {
        error_prefix(error, "cannot serve browsers on %s: ", address_text(setup->address).text);
        web_close(web);
        return EXIT_FAILED;
    }
    *opened = web;
    return EXIT_OK;
}

void web_start(Web *web, void (*wake)(void *context), void *context) {
    web->wake = wake;
    web->wake_context = context;
    worker_start(&web->worker, run, web);
}

void web_close(Web *web) {
    if (web == NULL) {
        return;
    }
    web->is_stopping = true;
    if (web->context != NULL) {
        lws_cancel_service(web->context);
        // The thread touches no disk and blocks on no socket, so it does end.
        while (!worker_stop(&web->worker, clock_now_us() + US_PER_S)) {
        }
        lws_sul_cancel(&web->sweep_timer);
        lws_context_destroy(web->context);
    }
    worker_destroy(&web->worker);
    site_destroy(web->site);
    free(web);
}

Address web_address(const Web *web) {
    return web->setup.address;
}

WebLink web_link(const Web *web) {
    return web->link;
}

WebStats web_stats(const Web *web) {
    return (WebStats){web->counts.connections, web->counts.sockets,    web->counts.pages,
                      web->counts.refusals,    web->counts.dropped_in, web->counts.dropped_out};
}
