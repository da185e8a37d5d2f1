#include "tests/bots/wiretap.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "tests/bots/loopback.h"
#include "tests/support/test.h"

enum { MAX_SOCKETS = 32 };

struct Wiretap {
    uint16_t server_port;
    // The first faces the bots. Each of the others faces the server, for the bot at that port.
    struct pollfd sockets[MAX_SOCKETS];
    uint16_t bot_ports[MAX_SOCKETS];
    nfds_t socket_count;
    int front;
    pthread_t thread;
    atomic_bool stopping;
    _Atomic uint64_t down_bytes, up_bytes;
};

static int socket_for_bot(Wiretap *tap, uint16_t port) {
    nfds_t i = 1;
    while (i < tap->socket_count && tap->bot_ports[i] != port) {
        i++;
    }
    if (i == tap->socket_count) {
        require(tap->socket_count++ < MAX_SOCKETS);
        tap->sockets[i] = (struct pollfd){.fd = loopback_open(), .events = POLLIN};
        tap->bot_ports[i] = port;
    }
    return tap->sockets[i].fd;
}

static void pass_on(Wiretap *tap, nfds_t index) {
    uint8_t bytes[4096] = {0};
    uint16_t from_port = 0;
    const size_t size = loopback_receive(tap->sockets[index].fd, bytes, sizeof bytes, &from_port);
    if (index == 0) {
        tap->up_bytes += size;
        loopback_send(socket_for_bot(tap, from_port), tap->server_port, bytes, size);
        return;
    }
    tap->down_bytes += size;
    loopback_send(tap->front, tap->bot_ports[index], bytes, size);
}

static void *run(void *context) {
    Wiretap *tap = context;
    while (!tap->stopping) {
        const bool ready = poll(tap->sockets, tap->socket_count, 20) > 0;
        for (nfds_t i = 0; ready && i < tap->socket_count; i++) {
            if (tap->sockets[i].revents & POLLIN) {
                pass_on(tap, i);
            }
        }
    }
    return NULL;
}

Wiretap *wiretap_start(uint16_t server_port) {
    Wiretap *tap = memory_alloc(1, sizeof *tap);
    tap->server_port = server_port;
    tap->front = loopback_open();
    tap->sockets[tap->socket_count++] = (struct pollfd){.fd = tap->front, .events = POLLIN};
    require(pthread_create(&tap->thread, NULL, run, tap) == 0);
    return tap;
}

void wiretap_stop(Wiretap *tap) {
    tap->stopping = true;
    pthread_join(tap->thread, NULL);
    for (nfds_t i = 0; i < tap->socket_count; i++) {
        close(tap->sockets[i].fd);
    }
    free(tap);
}

uint16_t wiretap_port(const Wiretap *tap) {
    return loopback_port(tap->front);
}

WireCount wiretap_count(const Wiretap *tap) {
    return (WireCount){(double)clock_now_us() / US_PER_S, (double)tap->down_bytes,
                       (double)tap->up_bytes};
}
