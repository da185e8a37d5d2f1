#include "net/enet_link.h"

#include <stdlib.h>

#ifdef __linux__
#include <linux/filter.h>
#endif

#include "base/clock.h"
#include "base/memory.h"
#include "net/enet_inspect.h"

enum {
    DATAGRAMS_PER_SERVICE = 256, // ENet reads no more in one call
    MAX_SERVICES_PER_DRAIN = 64,
    ENET_HEADERS_BYTES = 32,
    MAX_BACKLOG_BYTES = 256 << 10,
    SWEEP_EVERY_US = 200 * US_PER_MS,
    HALF_OPEN_US = 4 * US_PER_S,
    CLOSING_US = 3 * US_PER_S,
    ENET_TIMEOUT_MS = 60000,
    ENET_PING_MS = 10000,
    KEEP_ALIVE_MS = 800,
    CLOCK_SLIP_MS = 1000,
    STALE_CLOCK_SLIP_MS = 10000, // against the time of the last receive
    UDP_HEADER_BYTES = 8,
    SMALLEST_DATAGRAM_BYTES = 2,
};

static PeerId id_of(const EnetLink *link, const ENetPeer *peer) {
    return (PeerId)(peer - link->host->peers);
}

// Returns whether ENet should see it.
static bool vet_peers_datagram(EnetLink *link, PeerId id, const uint8_t *bytes, size_t size) {
    PeerState *state = &link->peers[id];
    state->recent_bytes_in += size;
    const bool floods = state->recent_bytes_in > link->limits.bytes_per_sweep;
    const DatagramVerdict verdict =
        enet_inspect(&link->host->peers[id], link->limits.messages_ahead, bytes, size);
    if (state->phase == PEER_OPEN) {
        // ENet counts only acknowledgements as life, and so drops peers on a lossy link that works.
        state->since_us = link->now_us;
        if (floods || verdict == DATAGRAM_MALFORMED) {
            enet_link_fail(link, id, floods ? REASON_FLOODING : link->limits.malformed);
        }
    }
    return !floods && verdict == DATAGRAM_SOUND;
}

static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    EnetLink *link = host->compressor.context;
    const uint8_t *bytes = host->receivedData;
    const size_t size = host->receivedDataLength;
    if (size < SMALLEST_DATAGRAM_BYTES) {
        return 1;
    }
    const PeerId id = (PeerId)(bytes[0] << 8 | bytes[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (id == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return !link->screen(link, bytes, size);
    }
    const ENetAddress *from = &host->receivedAddress;
    const bool is_peers = id < host->peerCount && host->peers[id].address.host == from->host &&
                          host->peers[id].address.port == from->port;
    return !(is_peers && vet_peers_datagram(link, id, bytes, size));
}

// ENet reads the wall clock at each service and flush, and a jump in that would time out every
// peer.
static void keep_enet_on_time(const EnetLink *link, uint32_t slip_ms) {
    const uint32_t now_ms = (uint32_t)(link->now_us / US_PER_MS);
    if (enet_time_get() - now_ms + slip_ms > 2 * slip_ms) {
        enet_time_set(now_ms);
    }
}

static void add_up_traffic(EnetLink *link) {
    ENetHost *host = link->host;
    TransportTotals *totals = &link->transport.totals;
    totals->bytes_in += host->totalReceivedData;
    totals->bytes_out += host->totalSentData;
    totals->datagrams_in += host->totalReceivedPackets;
    totals->datagrams_out += host->totalSentPackets;
    host->totalReceivedData = host->totalSentData = 0;
    host->totalReceivedPackets = host->totalSentPackets = 0;
}

void enet_transport_drain(Transport *transport) {
    EnetLink *link = (EnetLink *)transport;
    for (int32_t call = 0; call < MAX_SERVICES_PER_DRAIN; call++) {
        keep_enet_on_time(link, STALE_CLOCK_SLIP_MS);
        // Each join and leave would otherwise send every peer a bandwidth limit that we never use.
        link->host->recalculateBandwidthLimits = 0;
        const bool failed = enet_host_service(link->host, NULL, 0) < 0;
        const bool may_have_more = link->host->totalReceivedPackets >= DATAGRAMS_PER_SERVICE;
        transport->totals.socket_errors += failed;
        add_up_traffic(link);
        if (!failed && !may_have_more) {
            return;
        }
    }
}

void enet_link_fail(EnetLink *link, PeerId peer, Reason reason) {
    link->failed_count += link->peers[peer].phase != PEER_FAILED;
    link->peers[peer].phase = PEER_FAILED;
    link->peers[peer].failure = reason;
}

static void sweep_peer(EnetLink *link, PeerId id) {
    PeerState *state = &link->peers[id];
    ENetPeer *peer = &link->host->peers[id];
    const int64_t waited_us = link->now_us - state->since_us;
    // Nothing that a closing peer sends is taken off ENet's hands, so its allowance is its last.
    if (state->phase != PEER_CLOSING) {
        state->recent_bytes_in = 0;
    }
    if (state->phase == PEER_OPEN) {
        // At this limit ENet takes nothing more, not even the message that the others wait for.
        if (peer->totalWaitingData >= link->limits.waiting_bytes) {
            enet_link_fail(link, id, REASON_FLOODING);
        } else if (waited_us > (int64_t)SILENCE_TIMEOUT_MS * US_PER_MS) {
            enet_link_fail(link, id, REASON_TIMED_OUT);
        } else if (link->host->serviceTime - peer->lastSendTime > KEEP_ALIVE_MS) {
            enet_peer_ping(peer);
        }
    } else if (state->phase == PEER_CLOSING
                   ? waited_us > CLOSING_US
                   : state->phase == PEER_HALF_OPEN && waited_us > HALF_OPEN_US &&
                         peer->state != ENET_PEER_STATE_CONNECTION_PENDING) {
        enet_peer_reset(peer);
        state->phase = PEER_UNUSED;
    }
}

void enet_link_receive(Transport *transport, int64_t now_us) {
    EnetLink *link = (EnetLink *)transport;
    link->now_us = now_us;
    keep_enet_on_time(link, CLOCK_SLIP_MS);
    enet_transport_drain(transport);
    if (now_us - link->last_sweep_us >= SWEEP_EVERY_US) {
        link->last_sweep_us = now_us;
        for (PeerId id = 0; id < transport->peer_capacity; id++) {
            sweep_peer(link, id);
        }
    }
}

static TransportEvent open_peer(EnetLink *link, ENetPeer *peer) {
    const PeerId id = id_of(link, peer);
    link->peers[id].phase = PEER_OPEN;
    link->peers[id].since_us = link->now_us;
    link->peers[id].recent_bytes_in = 0;
    // ENet would discard snapshots and inputs whenever the round trip rose.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_peer_timeout(peer, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
    // ENet would ping even while snapshots and inputs flow. These only keep its round trip current,
    // and differ so that peers who join together do not all ping on one tick.
    enet_peer_ping_interval(peer, ENET_PING_MS + peer->connectID % ENET_PING_MS);
    return (TransportEvent){.kind = TRANSPORT_CONNECTED,
                            .peer = id,
                            .address = address_from_enet(peer->address),
                            .max_bytes =
                                min_uint(peer->mtu - ENET_HEADERS_BYTES, MESSAGE_MAX_BYTES)};
}

static TransportEvent report_failure(EnetLink *link) {
    PeerId id = 0;
    while (link->peers[id].phase != PEER_FAILED) {
        id++;
    }
    PeerState *state = &link->peers[id];
    link->failed_count--;
    state->phase = PEER_CLOSING;
    state->since_us = link->now_us;
    enet_peer_disconnect(&link->host->peers[id], state->failure);
    return (TransportEvent){.kind = TRANSPORT_CLOSED,
                            .peer = id,
                            .reason = state->failure,
                            .version = link->peer_version};
}

// Returns false for an event that the caller is not to see.
static bool translate(EnetLink *link, const ENetEvent *from, TransportEvent *event) {
    const PeerId id = id_of(link, from->peer);
    PeerState *state = &link->peers[id];
    const bool was_open = state->phase == PEER_OPEN;
    if (from->type == ENET_EVENT_TYPE_CONNECT) {
        *event = open_peer(link, from->peer);
        return true;
    }
    if (from->type == ENET_EVENT_TYPE_DISCONNECT) {
        state->phase = PEER_UNUSED;
        const Reason reason = from->data < REASON_COUNT ? (Reason)from->data : REASON_NONE;
        *event = (TransportEvent){.kind = TRANSPORT_CLOSED, .peer = id, .reason = reason};
        return was_open;
    }
    link->polled = from->packet;
    *event = (TransportEvent){.kind = TRANSPORT_MESSAGE,
                              .peer = id,
                              .channel = (Channel)from->channelID,
                              .bytes = from->packet->data,
                              .size = from->packet->dataLength};
    return was_open && event->size > 0;
}

static bool poll_link(Transport *transport, TransportEvent *event) {
    EnetLink *link = (EnetLink *)transport;
    ENetEvent next;
    do {
        enet_packet_destroy(link->polled);
        link->polled = NULL;
        if (link->failed_count > 0) {
            *event = report_failure(link);
            return true;
        }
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
    EnetLink *link = (EnetLink *)transport;
    PeerState *state = &link->peers[id];
    if (state->phase != PEER_OPEN) {
        return;
    }
    const bool is_reliable = channel == CHANNEL_RELIABLE;
    if (is_reliable && state->backlog_bytes + size > MAX_BACKLOG_BYTES) {
        enet_link_fail(link, id, REASON_BACKLOG);
        return;
    }
    // Unsequenced, because ENet sends every 65536th sequenced packet reliably, and losing that one
    // holds back the rest. Both ends tell old packets from new by their ticks.
    ENetPacket *packet = enet_packet_create(
        bytes, size, is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet == NULL) {
        enet_link_fail(link, id, REASON_BACKLOG);
        return;
    }
    if (is_reliable) {
        state->backlog_bytes += size;
        packet->userData = &state->backlog_bytes;
        packet->freeCallback = release_backlog;
    }
    if (enet_peer_send(&link->host->peers[id], (enet_uint8)channel, packet) < 0) {
        enet_packet_destroy(packet);
    }
}

static void flush_link(Transport *transport) {
    EnetLink *link = (EnetLink *)transport;
    keep_enet_on_time(link, STALE_CLOCK_SLIP_MS);
    enet_host_flush(link->host);
    add_up_traffic(link);
}

static void close_peer(Transport *transport, PeerId id, Reason reason) {
    EnetLink *link = (EnetLink *)transport;
    PeerState *state = &link->peers[id];
    if (state->phase == PEER_OPEN || state->phase == PEER_FAILED) {
        link->failed_count -= state->phase == PEER_FAILED;
        state->phase = PEER_CLOSING;
        state->since_us = link->now_us;
        enet_peer_disconnect_later(&link->host->peers[id], reason);
        state->failure = reason;
    }
}

static size_t backlog_of(const Transport *transport, PeerId id) {
    return ((const EnetLink *)transport)->peers[id].backlog_bytes;
}

static void destroy_link(Transport *transport) {
    EnetLink *link = (EnetLink *)transport;
    // There is no more time to wait for acknowledgements.
    for (PeerId id = 0; id < transport->peer_capacity; id++) {
        const PeerState *state = &link->peers[id];
        enet_peer_disconnect_now(&link->host->peers[id],
                                 state->phase == PEER_CLOSING ? state->failure : REASON_NONE);
    }
    enet_packet_destroy(link->polled);
    enet_host_destroy(link->host);
    enet_deinitialize();
    free(link->peers);
    free(link);
}

// ENet takes an empty datagram for an empty socket, and 1.3.17 ends a service call at an oversized
// one, so a trickle of either would keep the peers' own from being read. The kernel drops them
// first.
static void filter_datagram_sizes(ENetSocket socket) {
#ifdef __linux__
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, UDP_HEADER_BYTES + SMALLEST_DATAGRAM_BYTES, 0, 1),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, UDP_HEADER_BYTES + ENET_PROTOCOL_MAXIMUM_MTU, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, 0), BPF_STMT(BPF_RET | BPF_K, UINT32_MAX)};
    const struct sock_fprog filter = {COUNT_OF(steps), steps};
    setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter);
#else
    (void)socket;
#endif
}

bool enet_link_open(EnetLink *link, const ENetAddress *bind, uint32_t peers, PeerLimits limits) {
    link->host = enet_initialize() == 0 ? enet_host_create(bind, peers, CHANNEL_COUNT, 0, 0) : NULL;
    if (link->host == NULL) {
        return false;
    }
    filter_datagram_sizes(link->host->socket);
    link->limits = limits;
    link->host->maximumPacketSize = MESSAGE_MAX_BYTES;
    link->host->maximumWaitingData = limits.waiting_bytes;
    link->host->intercept = intercept;
    // The hook has no pointer of its own. A compressor with no functions is never called.
    link->host->compressor.context = link;
    link->peers = memory_alloc(peers, sizeof *link->peers);
    link->transport = (Transport){.receive = enet_link_receive,
                                  .poll = poll_link,
                                  .send = send_on_link,
                                  .flush = flush_link,
                                  .close = close_peer,
                                  .backlog = backlog_of,
                                  .destroy = destroy_link,
                                  .peer_capacity = peers};
    return true;
}

void enet_link_send_probe(EnetLink *link, const ENetAddress *to, const Probe *probe) {
    uint8_t bytes[PROBE_MAX_BYTES];
    const ENetBuffer buffer = {.data = bytes, .dataLength = probe_write(probe, bytes)};
    TransportTotals *totals = &link->transport.totals;
    if (enet_socket_send(link->host->socket, to, &buffer, 1) > 0) {
        totals->bytes_out += buffer.dataLength;
        totals->datagrams_out++;
    } else {
        totals->socket_errors++;
    }
}

Address enet_transport_address(const Transport *transport) {
    ENetAddress address = {0};
    enet_socket_get_address(((const EnetLink *)transport)->host->socket, &address);
    return address_from_enet(address);
}

int enet_transport_socket(const Transport *transport) {
    return ((const EnetLink *)transport)->host->socket;
}

bool enet_transport_is_idle(const Transport *transport) {
    const ENetHost *host = ((const EnetLink *)transport)->host;
    for (size_t i = 0; i < host->peerCount; i++) {
        if (host->peers[i].state != ENET_PEER_STATE_DISCONNECTED) {
            return false;
        }
    }
    return true;
}
