#include "net/enet_link.h"

#include <stdlib.h>

#include "base/memory.h"
#include "net/enet_inspect.h"
#include "net/udp_path.h"
#include "platform/clock.h"

enum {
    SPARE_PEERS = 32, // so that a full server can still say that it is full
    POOL_BLOCKS_PER_PEER = 6,
    ENET_HEADERS_BYTES = 32,
    MAX_BACKLOG_BYTES = 256 << 10,
    SWEEP_EVERY_US = 200 * US_PER_MS,
    ENET_TIMEOUT_MS = 60000,
    ENET_PING_MS = 10000,
    ENET_PING_STEP_MS = 37,
};

static const PeerLimits limits_on_clients = {.bytes_per_sweep = 32 << 10,
                                             .waiting_bytes = 64 << 10,
                                             .messages_ahead = 128,
                                             .malformed = REASON_BAD_MESSAGE};
static const PeerLimits limits_on_a_server = {.bytes_per_sweep = 4 << 20,
                                              .waiting_bytes = 1 << 20,
                                              .messages_ahead = 4096,
                                              .malformed = REASON_BAD_SERVER};

static EnetLink *enter(Transport *transport) {
    EnetLink *link = (EnetLink *)transport;
    enet_platform_use(&link->platform);
    return link;
}

static void fail(Transport *transport, PeerId id, Reason reason, uint32_t version) {
    EnetLink *link = (EnetLink *)transport;
    if (link->peers[id].phase != PEER_FAILED) {
        link->peers[id].phase = PEER_FAILED;
        link->peers[id].failure = reason;
        link->peer_version = version;
        link->has_news = true;
    }
}

static void note_move(Transport *transport, PeerId id) {
    EnetLink *link = (EnetLink *)transport;
    link->peers[id].has_moved = link->has_news = true;
}

static void forget(Transport *transport, PeerId id) {
    EnetLink *link = (EnetLink *)transport;
    for (size_t i = 0; link->peers[id].phase != PEER_UNUSED && i < link->host->peerCount; i++) {
        if (enet_address_peer(link->host->peers[i].address) == id) {
            enet_peer_reset(&link->host->peers[i]);
        }
    }
    link->peers[id] = (PeerState){0};
}

static void await_connect(Transport *transport, PeerId id) {
    ((EnetLink *)transport)->peers[id] = (PeerState){0};
}

static void start_connect(Transport *transport, PeerId id) {
    EnetLink *link = (EnetLink *)transport;
    const ENetAddress server = enet_address_of_peer(id);
    link->peers[id] = (PeerState){.phase = PEER_HALF_OPEN};
    // The server takes the MTU from the client. ENet's versions differ in which of these they read.
    link->host->mtu = link->host->peers[0].mtu = (enet_uint32)wire_max_payload(link->wire, id);
    enet_host_connect(link->host, &server, CHANNEL_COUNT, 0);
}

// Anyone can get keys, so what a peer sends is still checked before ENet sees it.
static bool passes(EnetLink *link, PeerId id, const uint8_t *bytes, size_t size) {
    PeerState *state = &link->peers[id];
    state->recent_bytes_in += size;
    const bool floods = state->recent_bytes_in > link->limits->bytes_per_sweep;
    const DatagramVerdict verdict =
        enet_inspect(state->peer, link->limits->messages_ahead, &state->recent_acks, bytes, size);
    if (state->phase == PEER_UNUSED) {
        state->phase = PEER_HALF_OPEN;
    } else if (state->phase == PEER_OPEN && (floods || verdict == DATAGRAM_MALFORMED)) {
        fail(&link->transport, id, floods ? REASON_FLOODING : link->limits->malformed, 0);
    }
    return !floods && verdict == DATAGRAM_SOUND;
}

static size_t give_to_enet(Transport *transport, uint8_t *bytes, PeerId *from) {
    EnetLink *link = (EnetLink *)transport;
    size_t size = 0;
    do {
        size = wire_read(link->wire, bytes, from);
    } while (size > 0 && !passes(link, *from, bytes, size));
    return size;
}

static void take_from_enet(Transport *transport, PeerId to, const uint8_t *bytes, size_t size) {
    wire_send(((EnetLink *)transport)->wire, to, bytes, size);
}

// ENet reads at most 256 datagrams in one call.
static void read_all(EnetLink *link) {
    wire_start_reading(link->wire);
    do {
        // Each join and leave would otherwise send every peer a bandwidth limit that we never use.
        link->host->recalculateBandwidthLimits = 0;
        enet_host_service(link->host, NULL, 0);
    } while (wire_may_have_more(link->wire));
}

void enet_transport_drain(Transport *transport) {
    EnetLink *link = enter(transport);
    read_all(link);
    wire_flush(link->wire);
}

static void sweep_peer(EnetLink *link, PeerId id) {
    PeerState *state = &link->peers[id];
    // A closing peer's byte allowance is never refilled, since ENet keeps all that it sends.
    if (state->phase != PEER_CLOSING) {
        state->recent_bytes_in = 0;
    }
    state->recent_acks = 0;
    // At this limit ENet takes nothing more, not even the message that the others wait for.
    if (state->phase == PEER_OPEN && state->peer->totalWaitingData >= link->limits->waiting_bytes) {
        fail(&link->transport, id, REASON_FLOODING, 0);
    }
}

static void receive(Transport *transport, int64_t now_us) {
    EnetLink *link = enter(transport);
    link->platform.now_ms = (uint32_t)(now_us / US_PER_MS);
    wire_set_time(link->wire, now_us);
    read_all(link);
    wire_tend(link->wire);
    wire_flush(link->wire);
    if (now_us - link->swept_us >= SWEEP_EVERY_US) {
        link->swept_us = now_us;
        for (PeerId id = 0; id < transport->peer_capacity; id++) {
            sweep_peer(link, id);
        }
    }
}

static TransportEvent open_peer(EnetLink *link, PeerId id, ENetPeer *peer) {
    link->peers[id] = (PeerState){.phase = PEER_OPEN, .peer = peer};
    wire_note_open(link->wire, id);
    // ENet would discard snapshots and inputs whenever the round trip rose.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    // ENet counts only acknowledgements as life, and so drops peers on a lossy link that works.
    enet_peer_timeout(peer, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
    // ENet would ping even while snapshots and inputs flow. These only keep its round trip current,
    // and differ so that peers who join together do not all ping on one tick.
    enet_peer_ping_interval(peer, ENET_PING_MS + id * ENET_PING_STEP_MS % ENET_PING_MS);
    return (TransportEvent){.kind = TRANSPORT_CONNECTED,
                            .peer = id,
                            .address = wire_peer_address(link->wire, id),
                            .handshake = wire_handshake_hash(link->wire, id),
                            .max_bytes = peer->mtu - ENET_HEADERS_BYTES};
}

static void start_closing(EnetLink *link, PeerId id, Reason reason) {
    link->peers[id].phase = PEER_CLOSING;
    link->peers[id].failure = reason;
    wire_note_closing(link->wire, id, reason);
}

// Returns false if this peer has no news.
static bool report_news(EnetLink *link, PeerId id, TransportEvent *event) {
    PeerState *state = &link->peers[id];
    if (state->phase == PEER_FAILED) {
        start_closing(link, id, state->failure);
        if (state->peer != NULL) {
            enet_peer_disconnect(state->peer, state->failure);
        }
        *event = (TransportEvent){.kind = TRANSPORT_CLOSED,
                                  .peer = id,
                                  .reason = state->failure,
                                  .version = link->peer_version};
        return true;
    }
    if (state->phase == PEER_OPEN && state->has_moved) {
        state->has_moved = false;
        *event = (TransportEvent){
            .kind = TRANSPORT_MOVED, .peer = id, .address = wire_peer_address(link->wire, id)};
        return true;
    }
    return false;
}

// Returns false for an event that the caller is not to see.
static bool translate(EnetLink *link, const ENetEvent *from, TransportEvent *event) {
    const PeerId id = enet_address_peer(from->peer->address);
    const PeerPhase phase = link->peers[id].phase;
    if (from->type == ENET_EVENT_TYPE_CONNECT) {
        if (phase == PEER_HALF_OPEN) {
            *event = open_peer(link, id, from->peer);
        }
        return phase == PEER_HALF_OPEN;
    }
    if (from->type == ENET_EVENT_TYPE_DISCONNECT) {
        link->peers[id] = (PeerState){0};
        wire_note_closed(link->wire, id);
        const Reason reason = from->data < REASON_COUNT ? (Reason)from->data : REASON_NONE;
        *event = (TransportEvent){.kind = TRANSPORT_CLOSED, .peer = id, .reason = reason};
        return phase == PEER_OPEN;
    }
    link->polled = from->packet;
    *event = (TransportEvent){.kind = TRANSPORT_MESSAGE,
                              .peer = id,
                              .channel = (Channel)from->channelID,
                              .bytes = from->packet->data,
                              .size = from->packet->dataLength};
    return phase == PEER_OPEN && event->size > 0;
}

static bool poll_link(Transport *transport, TransportEvent *event) {
    EnetLink *link = enter(transport);
    for (PeerId id = 0; link->has_news && id < transport->peer_capacity; id++) {
        if (report_news(link, id, event)) {
            return true;
        }
    }
    link->has_news = false;
    ENetEvent next;
    do {
        enet_packet_destroy(link->polled);
        link->polled = NULL;
        if (enet_host_check_events(link->host, &next) <= 0) {
            return false;
        }
    } while (!translate(link, &next, event));
    return true;
}

static void ENET_CALLBACK release_backlog(ENetPacket *packet) {
    *(size_t *)packet->userData -= packet->dataLength;
}

static void send_on_link(Transport *transport, PeerId id, Channel channel, const uint8_t *bytes,
                         size_t size) {
    PeerState *state = &enter(transport)->peers[id];
    if (state->phase != PEER_OPEN) {
        return;
    }
    const bool is_reliable = channel == CHANNEL_RELIABLE;
    // Unsequenced, because ENet sends every 65536th sequenced packet reliably, and losing that one
    // holds back the rest. Both ends tell old packets from new by their ticks.
    const uint32_t flags = is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    const bool has_room = !is_reliable || state->backlog_bytes + size <= MAX_BACKLOG_BYTES;
    ENetPacket *packet = has_room ? enet_packet_create(bytes, size, flags) : NULL;
    if (packet == NULL) {
        fail(transport, id, REASON_BACKLOG, 0);
        return;
    }
    if (is_reliable) {
        state->backlog_bytes += size;
        packet->userData = &state->backlog_bytes;
        packet->freeCallback = release_backlog;
    }
    if (enet_peer_send(state->peer, (enet_uint8)channel, packet) < 0) {
        enet_packet_destroy(packet);
    }
}

static void flush_link(Transport *transport) {
    EnetLink *link = enter(transport);
    enet_host_flush(link->host);
    wire_flush(link->wire);
}

static void close_peer(Transport *transport, PeerId id, Reason reason) {
    EnetLink *link = enter(transport);
    PeerState *state = &link->peers[id];
    if (state->peer != NULL && state->phase != PEER_CLOSING) {
        start_closing(link, id, reason);
        enet_peer_disconnect_later(state->peer, reason);
    }
}

static size_t backlog_of(const Transport *transport, PeerId id) {
    return ((const EnetLink *)transport)->peers[id].backlog_bytes;
}

static void destroy_link(Transport *transport) {
    EnetLink *link = enter(transport);
    // There is no more time to wait for acknowledgements.
    for (size_t i = 0; i < link->host->peerCount; i++) {
        ENetPeer *peer = &link->host->peers[i];
        if (peer->state != ENET_PEER_STATE_DISCONNECTED) {
            const PeerState *state = &link->peers[enet_address_peer(peer->address)];
            enet_peer_disconnect_now(peer,
                                     state->phase == PEER_CLOSING ? state->failure : REASON_NONE);
        }
    }
    enet_packet_destroy(link->polled);
    enet_host_destroy(link->host);
    block_pool_destroy(&link->platform.pool);
    wire_destroy(link->wire);
    free(link);
}

// All but its wire. On failure it destroys the path.
static EnetLink *create_link(NetPath *path, uint32_t peers, const PeerLimits *limits,
                             Error *error) {
    EnetLink *link = memory_alloc(1, sizeof *link + peers * sizeof *link->peers);
    link->transport = (Transport){.receive = receive,
                                  .poll = poll_link,
                                  .send = send_on_link,
                                  .flush = flush_link,
                                  .close = close_peer,
                                  .backlog = backlog_of,
                                  .destroy = destroy_link};
    link->platform =
        (EnetPlatform){.owner = &link->transport, .receive = give_to_enet, .send = take_from_enet};
    link->limits = limits;
    enter(&link->transport);
    link->host = enet_platform_create_host(peers, error);
    if (link->host == NULL) {
        path->destroy(path);
        free(link);
        return NULL;
    }
    link->host->mtu = SEAL_PLAIN_MAX_BYTES;
    // A peer takes the host's MTU when it is reset.
    for (uint32_t i = 0; i < peers; i++) {
        enet_peer_reset(&link->host->peers[i]);
    }
    link->host->duplicatePeers = 1; // one ENet peer for each of the wire's connections
    link->host->maximumPacketSize = MESSAGE_MAX_BYTES;
    link->host->maximumWaitingData = limits->waiting_bytes;
    return link;
}

Transport *enet_transport_listen(NetPath *path, const ListenSetup *setup, Error *error) {
    static const WireHooks hooks = {await_connect, note_move, fail, forget};
    const uint32_t peers =
        min_uint(setup->max_clients + SPARE_PEERS, ENET_PROTOCOL_MAXIMUM_PEER_ID);
    EnetLink *link = create_link(path, peers, &limits_on_clients, error);
    if (link == NULL) {
        return NULL;
    }
    enet_platform_use_pools();
    link->platform.pool = block_pool_create((size_t)peers * POOL_BLOCKS_PER_PEER);
    link->wire = wire_listen((WireSetup){path, &link->transport, &hooks}, peers, &setup->identity);
    return &link->transport;
}

Transport *enet_transport_dial_over(NetPath *path, const DialSetup *setup, int64_t now_us,
                                    Error *error) {
    static const WireHooks hooks = {start_connect, note_move, fail, forget};
    if (impairment_is_set(setup->impairment)) {
        path = bad_path_create(path, setup->impairment, setup->seed);
    }
    EnetLink *link = create_link(path, 1, &limits_on_a_server, error);
    if (link == NULL) {
        return NULL;
    }
    link->wire = wire_dial((WireSetup){path, &link->transport, &hooks}, &setup->servers,
                           &setup->required, now_us);
    receive(&link->transport, now_us);
    return &link->transport;
}

Transport *enet_transport_dial(const DialSetup *setup, int64_t now_us, Error *error) {
    NetPath *path = udp_path_dial(&setup->servers, impairment_is_set(setup->impairment), error);
    return path != NULL ? enet_transport_dial_over(path, setup, now_us, error) : NULL;
}

NetPath *enet_transport_path(const Transport *transport) {
    return wire_path(((const EnetLink *)transport)->wire);
}

bool enet_transport_is_idle(const Transport *transport) {
    return wire_is_idle(((const EnetLink *)transport)->wire);
}
