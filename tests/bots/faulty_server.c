#include "tests/bots/faulty_server.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "net/enet_transport.h"
#include "net/udp_path.h"
#include "platform/clock.h"
#include "server/core/server.h"
#include "tests/support/rules.h"
#include "tests/support/test.h"

struct FaultyServer {
    Transport front; // what the server is handed
    Transport *real;
    Server *server;
    pthread_t thread;
    atomic_bool stopping;
    _Atomic uint32_t to_damage;
};

static Transport *real_of(const Transport *front) {
    return ((const FaultyServer *)front)->real;
}

static void receive(Transport *front, int64_t now_us) {
    real_of(front)->receive(real_of(front), now_us);
}

static bool poll_real(Transport *front, TransportEvent *event) {
    return real_of(front)->poll(real_of(front), event);
}

static void send_damaged(Transport *front, PeerId peer, Channel channel, const uint8_t *bytes,
                         size_t size) {
    FaultyServer *faulty = (FaultyServer *)front;
    uint8_t copy[MESSAGE_MAX_BYTES];
    memcpy(copy, bytes, size);
    if (channel == CHANNEL_STATE && faulty->to_damage > 0) {
        faulty->to_damage--;
        copy[size * 3 / 4] ^= 0x10;
    }
    faulty->real->send(faulty->real, peer, channel, copy, size);
}

static void flush(Transport *front) {
    real_of(front)->flush(real_of(front));
}

static void close_peer(Transport *front, PeerId peer, Reason reason) {
    real_of(front)->close(real_of(front), peer, reason);
}

static size_t backlog(const Transport *front, PeerId peer) {
    return real_of(front)->backlog(real_of(front), peer);
}

static Round next_round(void *context) {
    (void)context;
    return (Round){MODE_DEATHMATCH, test_rules("score-limit=0"), map_create("open", 40, 23)};
}

static void *run(void *context) {
    FaultyServer *faulty = context;
    for (int64_t due_us = clock_now_us(); !faulty->stopping; due_us += (int64_t)TICK_US) {
        clock_sleep_until(due_us);
        server_tick(faulty->server, clock_now_us());
    }
    return NULL;
}

FaultyServer *faulty_server_start(void) {
    FaultyServer *faulty = memory_alloc(1, sizeof *faulty);
    Error error;
    NetPath *path = udp_path_listen(address_ipv4(ADDRESS_LOOPBACK, 0), &error);
    require(path != NULL);
    faulty->real = enet_transport_listen(path, &(ListenSetup){.max_clients = 8}, &error);
    faulty->front = (Transport){receive,
                                poll_real,
                                send_damaged,
                                flush,
                                close_peer,
                                backlog,
                                .peer_capacity = faulty->real->peer_capacity};
    faulty->server = server_create(
        &(ServerSetup){.max_players = 8, .hooks = {.next_round = next_round}}, &faulty->front);
    require(pthread_create(&faulty->thread, NULL, run, faulty) == 0);
    return faulty;
}

void faulty_server_stop(FaultyServer *faulty) {
    faulty->stopping = true;
    pthread_join(faulty->thread, NULL);
    server_destroy(faulty->server);
    faulty->real->destroy(faulty->real);
    free(faulty);
}

uint16_t faulty_server_port(const FaultyServer *faulty) {
    return address_port(udp_path_address(enet_transport_path(faulty->real)));
}

void faulty_server_damage_snapshots(FaultyServer *faulty, uint32_t count) {
    faulty->to_damage = count;
}
