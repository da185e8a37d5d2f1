#include "server/app/loop.h"

#include "net/enet_transport.h"
#include "net/udp_path.h"
#include "platform/clock.h"
#include "platform/service_manager.h"
#include "platform/signals.h"

enum { LONGEST_IDLE_SLEEP_US = US_PER_S, OVERLOAD_NOTICE_US = 10 * US_PER_S, DRAINS_PER_TICK = 3 };

typedef struct {
    int64_t interval_us;
    int64_t due_us; // INT64_MAX if the service manager keeps no watch
} Watchdog;

typedef struct {
    Host *host;
    const NetPath *udp;
    TickQueue *tick_queue;
    Pacer pacer;
    Watchdog watchdog;
    int64_t ends_us;
    bool must_drain;
    int64_t next_overload_notice_us;
    int64_t unmentioned_skips;
} Loop;

static int64_t earlier(int64_t a_us, int64_t b_us) {
    return a_us < b_us ? a_us : b_us;
}

static Watchdog watchdog_create(void) {
    const int64_t patience_us = service_manager_patience_us();
    return (Watchdog){.interval_us = patience_us / 3, .due_us = patience_us > 0 ? 0 : INT64_MAX};
}

static void watchdog_feed(Watchdog *watchdog, int64_t now_us) {
    if (now_us >= watchdog->due_us) {
        watchdog->due_us = now_us + watchdog->interval_us;
        service_manager_notify(SERVICE_ALIVE);
    }
}

static bool is_idle(const Host *host) {
    return server_is_asleep(host->server) && enet_transport_is_idle(host->transport);
}

// Until a datagram, a command or a signal. The tick after it still waits for its turn, so stray
// traffic cannot wake an empty server more often than players would.
static void sleep_while_idle(Loop *loop, int64_t now_us) {
    const int64_t until_us =
        earlier(now_us + LONGEST_IDLE_SLEEP_US, earlier(loop->watchdog.due_us, loop->ends_us));
    UdpSocket sockets[UDP_PATH_MAX_SOCKETS];
    const size_t count = udp_path_sockets(loop->udp, sockets);
    const Wakeup *wakeup = tick_queue_wakeup(loop->tick_queue);
    if (udp_wait_any(sockets, count, wakeup, until_us > now_us ? until_us - now_us : 0)) {
        wakeup_clear(wakeup);
    }
    pacer_resume(&loop->pacer, clock_now_us());
}

// Empties a small receive buffer while waiting. Returns the time that took, which is the tick's
// too.
static int64_t drain_until(Transport *transport, int64_t due_us) {
    int64_t cost_us = 0;
    for (int64_t left = DRAINS_PER_TICK; left > 0; left--) {
        const int64_t at_us = due_us - left * (int64_t)TICK_US / (DRAINS_PER_TICK + 1);
        if (at_us > clock_now_us()) {
            clock_sleep_until(at_us);
            const int64_t start_us = clock_now_us();
            enet_transport_drain(transport);
            cost_us += clock_now_us() - start_us;
        }
    }
    return cost_us;
}

static void mention_overload(Loop *loop, int64_t skipped, int64_t now_us) {
    loop->unmentioned_skips += skipped;
    if (loop->unmentioned_skips > 0 && now_us >= loop->next_overload_notice_us) {
        log_write(&loop->host->setup.log, LOG_WARNING,
                  "overloaded or held up: the match slowed down by %lld ticks",
                  (long long)loop->unmentioned_skips);
        loop->unmentioned_skips = 0;
        loop->next_overload_notice_us = now_us + OVERLOAD_NOTICE_US;
    }
}

// Returns when its work ended.
static int64_t tick(Loop *loop, int64_t now_us, int64_t drain_cost_us) {
    Host *host = loop->host;
    mention_overload(loop, pacer_begin_tick(&loop->pacer, now_us, &host->stats), now_us);
    host_tick(host, now_us);
    tick_queue_serve(loop->tick_queue);
    const int64_t end_us = clock_now_us();
    if (!server_is_asleep(host->server)) {
        const int64_t cost_us = end_us - now_us + drain_cost_us;
        server_note_tick_cost(host->server, cost_us);
        histogram_add(&host->stats.tick_ms, (double)cost_us / US_PER_MS);
        host->stats.ticks++;
    }
    return end_us;
}

void loop_run(Host *host, const NetPath *udp, TickQueue *tick_queue,
              atomic_int_fast64_t *heartbeat_us) {
    int64_t now_us = clock_now_us();
    const int64_t duration_us = (int64_t)((double)host->config.duration_s * US_PER_S);
    Loop loop = {.host = host,
                 .udp = udp,
                 .tick_queue = tick_queue,
                 .pacer = {.origin_us = now_us},
                 .watchdog = watchdog_create(),
                 .ends_us = host->config.duration_s > 0 ? now_us + duration_us : INT64_MAX,
                 .must_drain = !udp_path_buffer_suffices(udp, host->transport->peer_capacity)};
    if (loop.must_drain) {
        log_write(&host->setup.log, LOG_WARNING,
                  "net.core.rmem_max is too small for %d players, so the socket is read more "
                  "often; raise it to save CPU",
                  host->setup.max_players);
    }
    while (host->stop_cause == NULL) {
        int64_t drain_cost_us = 0;
        // An empty server that is draining ends on its next tick.
        if (is_idle(host) && !host->draining) {
            sleep_while_idle(&loop, now_us);
        } else if (loop.must_drain) {
            drain_cost_us = drain_until(host->transport, pacer_due_us(&loop.pacer));
        }
        if (now_us < pacer_due_us(&loop.pacer)) {
            clock_sleep_until(pacer_due_us(&loop.pacer));
        }
        now_us = tick(&loop, clock_now_us(), drain_cost_us);
        atomic_store_explicit(heartbeat_us, now_us, memory_order_relaxed);
        watchdog_feed(&loop.watchdog, now_us);
        if (host->stop_cause == NULL) {
            host->stop_cause =
                now_us >= loop.ends_us ? "its duration is over" : signals_stop_cause();
        }
    }
}

void loop_say_goodbye(Host *host, int64_t deadline_us) {
    host->draining = true;
    server_close_all(host->server, host->config.child ? REASON_HOST_ENDED : REASON_SHUTDOWN);
    for (int64_t now_us = clock_now_us(); now_us < deadline_us; now_us = clock_now_us()) {
        server_tick(host->server, now_us);
        if (is_idle(host)) {
            return;
        }
        clock_sleep_until(now_us + (int64_t)TICK_US);
    }
}
