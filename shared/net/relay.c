#include "net/relay.h"

#include <errno.h>
#include <netinet/in.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/rng.h"
#include "sim/content/tick.h"

enum {
    PORT_COUNT = UINT16_MAX + 1,
    FRONT_TAG = 0, // no client has port 0
    DATAGRAM_MAX_BYTES = 4096,
    FRONT_BUFFER_BYTES = 8 << 20,
    EVENTS_PER_PASS = 1024,
    FRONT_READS_PER_PASS = 8192,
    PASS_US = 500, // a busy relay works in batches instead of waking for each datagram
    LONGEST_SLEEP_MS = 50,
};

// A client, known by its port on loopback.
typedef struct {
    bool open;
    int socket; // connected to the server
    int64_t heard_us;
} Route;

struct Relay {
    Address server, address;
    int front; // the socket that clients send to
    int epoll;
    BadLink *up, *down; // a packet's tag is its client's port
    Route *routes;
    uint32_t front_overflows;
    pthread_t thread;
    atomic_bool stopping;
    _Atomic uint64_t datagrams, late, lost, busy_us;
    _Atomic int64_t worst_late_us;
};

typedef struct {
    uint8_t bytes[DATAGRAM_MAX_BYTES];
    size_t size;
    Address from;
    int64_t arrived_us;
    uint32_t overflows; // datagrams that its socket has had no room for, so far
} Datagram;

static struct sockaddr_in socket_address(Address address) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {htonl(address.host)}};
}

static int open_socket(const Relay *relay, uint32_t tag) {
    const int handle = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct epoll_event event = {.events = EPOLLIN, .data.u32 = tag};
    if (handle >= 0 && epoll_ctl(relay->epoll, EPOLL_CTL_ADD, handle, &event) != 0) {
        close(handle);
        return -1;
    }
    if (handle >= 0) {
        setsockopt(handle, SOL_SOCKET, SO_TIMESTAMPNS, &(int){1}, sizeof(int));
    }
    return handle;
}

// The kernel stamps arrivals with the wall clock. An age that only a jump of it explains is
// ignored.
static int64_t age_us(struct timespec stamp) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const int64_t age =
        (int64_t)(now.tv_sec - stamp.tv_sec) * US_PER_S + (now.tv_nsec - stamp.tv_nsec) / 1000;
    return age > 0 && age < RELAY_IDLE_S * US_PER_S ? age : 0;
}

// Delay counts from the true arrival, so time spent waiting for this thread is not added to it.
static bool receive(int handle, Datagram *datagram) {
    struct sockaddr_in from = {0};
    _Alignas(struct cmsghdr) uint8_t notes[128];
    struct msghdr message = {.msg_name = &from,
                             .msg_namelen = sizeof from,
                             .msg_iov = &(struct iovec){datagram->bytes, sizeof datagram->bytes},
                             .msg_iovlen = 1,
                             .msg_control = notes,
                             .msg_controllen = sizeof notes};
    const ssize_t size = recvmsg(handle, &message, 0);
    if (size < 0) {
        return false;
    }
    datagram->size = (size_t)size;
    datagram->from = (Address){ntohl(from.sin_addr.s_addr), ntohs(from.sin_port)};
    datagram->arrived_us = clock_now_us();
    datagram->overflows = 0;
    for (struct cmsghdr *note = CMSG_FIRSTHDR(&message); note; note = CMSG_NXTHDR(&message, note)) {
        if (note->cmsg_type == SCM_TIMESTAMPNS) {
            struct timespec stamp;
            memcpy(&stamp, CMSG_DATA(note), sizeof stamp);
            datagram->arrived_us -= age_us(stamp);
        } else if (note->cmsg_type == SO_RXQ_OVFL) {
            memcpy(&datagram->overflows, CMSG_DATA(note), sizeof datagram->overflows);
        }
    }
    return true;
}

static bool open_route(Relay *relay, uint16_t port) {
    Route *route = &relay->routes[port];
    if (!route->open) {
        const struct sockaddr_in server = socket_address(relay->server);
        route->socket = open_socket(relay, port);
        route->open = route->socket >= 0;
        if (route->open && connect(route->socket, (const void *)&server, sizeof server) != 0) {
            close(route->socket);
            route->open = false;
        }
    }
    return route->open;
}

static void close_routes_silent_since(Relay *relay, int64_t since_us) {
    for (Route *route = relay->routes; route < relay->routes + PORT_COUNT; route++) {
        if (route->open && route->heard_us < since_us) {
            close(route->socket);
            route->open = false;
        }
    }
}

static void read_clients(Relay *relay) {
    Datagram datagram;
    for (int i = 0; i < FRONT_READS_PER_PASS && receive(relay->front, &datagram); i++) {
        relay->lost += datagram.overflows - relay->front_overflows;
        relay->front_overflows = datagram.overflows;
        const uint16_t port = datagram.from.port;
        if (datagram.from.host != ADDRESS_LOOPBACK || port == FRONT_TAG) {
            continue;
        }
        if (!open_route(relay, port)) {
            relay->lost++;
            continue;
        }
        relay->routes[port].heard_us = datagram.arrived_us;
        bad_link_push(relay->up, datagram.arrived_us,
                      (LinkPacket){port, datagram.bytes, datagram.size});
    }
}

// One datagram at a time: there is seldom a second, and epoll tells of it if there is.
static void read_server(Relay *relay, uint32_t port) {
    Datagram datagram;
    if (receive(relay->routes[port].socket, &datagram)) {
        bad_link_push(relay->down, datagram.arrived_us,
                      (LinkPacket){port, datagram.bytes, datagram.size});
    }
}

static bool send_to_server(const Relay *relay, LinkPacket packet) {
    const Route *route = &relay->routes[packet.tag];
    // A refusal means that no server is there, which is not the relay's fault.
    return route->open &&
           (send(route->socket, packet.bytes, packet.size, 0) >= 0 || errno != EAGAIN);
}

static bool send_to_client(const Relay *relay, LinkPacket packet) {
    const struct sockaddr_in to = socket_address((Address){ADDRESS_LOOPBACK, (uint16_t)packet.tag});
    return sendto(relay->front, packet.bytes, packet.size, 0, (const void *)&to, sizeof to) >= 0;
}

static void deliver(Relay *relay, BadLink *link, int64_t until_us) {
    LinkPacket packet;
    for (int64_t due_us = bad_link_next_us(link); bad_link_pop(link, until_us, &packet);
         due_us = bad_link_next_us(link)) {
        if (link == relay->up ? send_to_server(relay, packet) : send_to_client(relay, packet)) {
            relay->datagrams++;
            const int64_t late_us = clock_now_us() - due_us;
            relay->late += (double)late_us > TICK_US;
            if (late_us > relay->worst_late_us) {
                relay->worst_late_us = late_us;
            }
        } else {
            relay->lost++;
        }
    }
}

static int wait_ms(const Relay *relay) {
    const int64_t up_us = bad_link_next_us(relay->up);
    const int64_t down_us = bad_link_next_us(relay->down);
    const int64_t left_ms = ((up_us < down_us ? up_us : down_us) - clock_now_us()) / US_PER_MS;
    return left_ms > LONGEST_SLEEP_MS ? LONGEST_SLEEP_MS : max_int((int32_t)left_ms, 0);
}

static void *run(void *context) {
    Relay *relay = context;
    int64_t swept_us = clock_now_us();
    while (!relay->stopping) {
        struct epoll_event events[EVENTS_PER_PASS];
        const int count = epoll_wait(relay->epoll, events, EVENTS_PER_PASS, wait_ms(relay));
        const int64_t woke_us = clock_now_us();
        for (int i = 0; i < count; i++) {
            if (events[i].data.u32 == FRONT_TAG) {
                read_clients(relay);
            } else {
                read_server(relay, events[i].data.u32);
            }
        }
        deliver(relay, relay->up, clock_now_us());
        deliver(relay, relay->down, clock_now_us());
        if (woke_us - swept_us >= US_PER_S) {
            swept_us = woke_us;
            close_routes_silent_since(relay, woke_us - RELAY_IDLE_S * US_PER_S);
        }
        relay->busy_us += (uint64_t)(clock_now_us() - woke_us);
        clock_sleep_until(woke_us + PASS_US);
    }
    read_clients(relay);
    deliver(relay, relay->up, INT64_MAX);
    return NULL;
}

static bool open_front(Relay *relay) {
    relay->epoll = epoll_create1(EPOLL_CLOEXEC);
    relay->front = relay->epoll >= 0 ? open_socket(relay, FRONT_TAG) : -1;
    struct sockaddr_in bound = socket_address((Address){ADDRESS_LOOPBACK, 0});
    socklen_t size = sizeof bound;
    if (relay->front < 0 || bind(relay->front, (const void *)&bound, size) != 0 ||
        getsockname(relay->front, (void *)&bound, &size) != 0) {
        return false;
    }
    relay->address = (Address){ADDRESS_LOOPBACK, ntohs(bound.sin_port)};
    // The system may cap the buffer. What overflows it is then counted as lost.
    setsockopt(relay->front, SOL_SOCKET, SO_RCVBUF, &(int){FRONT_BUFFER_BYTES}, sizeof(int));
    setsockopt(relay->front, SOL_SOCKET, SO_RXQ_OVFL, &(int){1}, sizeof(int));
    return true;
}

// Signals are left to the program's own threads.
static int start_thread(Relay *relay) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const int cause = pthread_create(&relay->thread, NULL, run, relay);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

static void release(Relay *relay) {
    close_routes_silent_since(relay, INT64_MAX);
    if (relay->front >= 0) {
        close(relay->front);
    }
    if (relay->epoll >= 0) {
        close(relay->epoll);
    }
    bad_link_destroy(relay->up);
    bad_link_destroy(relay->down);
    free(relay->routes);
    free(relay);
}

Relay *relay_start(Address server, Impairment impairment, uint64_t seed, Error *error) {
    const LinkQuality quality = {.delay_ms = impairment.lag_ms / 2,
                                 .jitter_ms = impairment.jitter_ms,
                                 .loss_percent = impairment.loss_percent};
    Rng seeds = {seed};
    Relay *relay = memory_alloc(1, sizeof *relay);
    relay->server = server;
    relay->up = bad_link_create(quality, rng_next(&seeds));
    relay->down = bad_link_create(quality, rng_next(&seeds));
    relay->routes = memory_alloc(PORT_COUNT, sizeof *relay->routes);
    const int cause = open_front(relay) ? start_thread(relay) : errno;
    if (cause != 0) {
        error_set(error, "cannot start the relay for --lag, --jitter and --loss: %s",
                  strerror(cause));
        release(relay);
        return NULL;
    }
    return relay;
}

Address relay_address(const Relay *relay) {
    return relay->address;
}

RelayTotals relay_totals(const Relay *relay) {
    return (RelayTotals){relay->datagrams, relay->late, relay->lost, relay->busy_us,
                         relay->worst_late_us};
}

void relay_stop(Relay *relay) {
    if (relay != NULL) {
        relay->stopping = true;
        pthread_join(relay->thread, NULL);
        release(relay);
    }
}
