// The client's end of the ENet transport: it asks for a cookie, and then connects with it.
#include "net/enet_link.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "net/auth.h"

enum {
    ASK_EVERY_US = 300 * US_PER_MS,
    RECONNECT_EVERY_US = 2500 * US_PER_MS,
    NO_ANSWER_US = 4 * US_PER_S
};

static const PeerLimits server_limits = {.bytes_per_sweep = 4 << 20,
                                         .waiting_bytes = 1 << 20,
                                         .messages_ahead = 4096,
                                         .malformed = REASON_BAD_SERVER};

typedef struct {
    EnetLink link;
    ENetPeer *peer; // the host's only one
    ENetAddress server;
    uint32_t token, cookie;
    bool has_cookie, is_done;
    int64_t heard_us, next_ask_us, next_connect_us;
} Dialler;

static bool screen(EnetLink *link, const uint8_t *bytes, size_t size) {
    Dialler *dialler = (Dialler *)link;
    Probe probe;
    if (dialler->is_done || !probe_read(bytes, size, &probe) || probe.kind != PROBE_COOKIE ||
        probe.token != dialler->token) {
        return false;
    }
    // A server with several addresses may answer from another than the one we asked, and ENet
    // would ignore that one. The token shows that it is the same server.
    dialler->server = dialler->has_cookie ? dialler->server : link->host->receivedAddress;
    dialler->cookie = probe.cookie;
    dialler->has_cookie = true;
    dialler->heard_us = link->now_us;
    link->peer_version = probe.version;
    return false;
}

static void give_up(Dialler *dialler, Reason reason) {
    dialler->is_done = true;
    enet_link_fail(&dialler->link, 0, reason);
}

// Keeps asking until connected: the answers show that a busy server is still there.
static void dial(Dialler *dialler) {
    EnetLink *link = &dialler->link;
    if (dialler->has_cookie && link->peer_version != PROTOCOL_VERSION) {
        give_up(dialler, REASON_WRONG_VERSION);
    } else if (link->now_us - dialler->heard_us > NO_ANSWER_US) {
        give_up(dialler, REASON_NO_ANSWER);
    } else if (dialler->has_cookie && link->now_us >= dialler->next_connect_us) {
        // Afresh, because ENet waits twice as long before each of its own retries.
        dialler->next_connect_us = link->now_us + RECONNECT_EVERY_US;
        enet_peer_reset(&link->host->peers[0]);
        enet_host_connect(link->host, &dialler->server, CHANNEL_COUNT, dialler->cookie);
    } else if (link->now_us >= dialler->next_ask_us) {
        dialler->next_ask_us = link->now_us + ASK_EVERY_US;
        enet_link_send_probe(link, &dialler->server,
                             &(Probe){.kind = PROBE_ASK_COOKIE,
                                      .version = PROTOCOL_VERSION,
                                      .token = dialler->token});
    }
}

// The kernel then drops strangers' datagrams itself, which costs less than the size filter does.
static void hear_only_server(const Dialler *dialler) {
    const ENetSocket socket = dialler->link.host->socket;
    if (enet_socket_connect(socket, &dialler->server) == 0) {
#ifdef __linux__
        setsockopt(socket, SOL_SOCKET, SO_DETACH_FILTER, &(int){0}, sizeof(int));
#endif
    }
}

static void receive(Transport *transport, int64_t now_us) {
    Dialler *dialler = (Dialler *)transport;
    enet_link_receive(transport, now_us);
    const ENetPeerState state = dialler->link.host->peers[0].state;
    if (!dialler->is_done && state == ENET_PEER_STATE_CONNECTION_SUCCEEDED) {
        dialler->is_done = true;
        hear_only_server(dialler);
    }
    if (!dialler->is_done) {
        dial(dialler);
    }
}

void enet_transport_prefetch(const Transport *transport, PrefetchDepth depth) {
    const Dialler *dialler = (const Dialler *)transport;
    if (depth == PREFETCH_OWN) {
        memory_prefetch(dialler, sizeof *dialler);
        return;
    }
    const ENetHost *host = dialler->link.host;
    memory_prefetch(host, offsetof(ENetHost, commands[2]));
    memory_prefetch(&host->commandCount, 2 * sizeof *host->buffers);
    memory_prefetch(&host->bufferCount, 256);
    memory_prefetch(&host->receivedAddress, sizeof *host - offsetof(ENetHost, receivedAddress));
    memory_prefetch(dialler->link.peers, sizeof *dialler->link.peers);
    memory_prefetch(dialler->peer, sizeof *dialler->peer);
}

Transport *enet_transport_connect(Address server, int64_t now_us, Error *error) {
    Dialler *dialler = memory_alloc(1, sizeof *dialler);
    if (!enet_link_open(&dialler->link, NULL, 1, server_limits)) {
        error_set(error, "cannot open a UDP socket: %s", strerror(errno));
        free(dialler);
        return NULL;
    }
    dialler->peer = dialler->link.host->peers;
    dialler->link.screen = screen;
    dialler->link.transport.receive = receive;
    dialler->server = address_to_enet(server);
    dialler->heard_us = dialler->next_ask_us = dialler->next_connect_us = now_us;
    auth_random(&dialler->token, sizeof dialler->token);
    auth_random(&dialler->link.host->randomSeed, sizeof dialler->link.host->randomSeed);
    receive(&dialler->link.transport, now_us);
    return &dialler->link.transport;
}
