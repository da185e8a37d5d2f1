#include "server/outreach/outreach.h"

#include <stdio.h>
#include <stdlib.h>

#include <sodium.h>

#include "base/memory.h"
#include "platform/file.h"
#include "platform/file_lock.h"
#include "server/outreach/router.h"
#include "server/threads/worker.h"

enum {
    LOOK_EVERY_MS = 1000,
    LOOK_SOON_MS = 50, // until the first try has ended
    TICK_PATIENCE_MS = 1000,
    LOOK_UP_EVERY_US = 5 * US_PER_S, // while it is not registered
    NETWORKS_EVERY_US = REGISTER_EVERY_S * US_PER_S,
    RENEW_EVERY_MS = ROUTER_LEASE_S * 1000 / 3,
    ASK_ROUTER_AGAIN_MS = 60 * 1000,
};

struct Outreach {
    OutreachSetup setup;
    Endpoint invite;
    bool holds_number;
    FileLock number_lock;
    NetPath *registrant; // the tick thread's; NULL without a directory
    TickQueue *tick_queue;
    Worker directory_worker, router_worker;
    Mutex *lock;
    OutreachNews news; // under the lock
};

// What the directory's thread and the tick thread tell each other.
typedef struct {
    NetPath *registrant;
    AddressList directory;
    Networks networks;
    uint16_t forwarded_port;
    RegistrantState state;
} Exchange;

OutreachNews outreach_news(const Outreach *outreach) {
    if (outreach == NULL) {
        return (OutreachNews){0};
    }
    mutex_lock(outreach->lock);
    const OutreachNews news = outreach->news;
    mutex_unlock(outreach->lock);
    return news;
}

static void tell_parent(const Outreach *outreach) {
    if (outreach->setup.tell_parent != NULL) {
        const OutreachNews news = outreach_news(outreach);
        outreach->setup.tell_parent(&news);
    }
}

static const char *trouble_phrase(Reason reason) {
    switch (reason) {
    case REASON_WRONG_VERSION:
        return "runs another version of Sortie";
    case REASON_WRONG_KEY:
        return "has another key than directory-fingerprint names";
    case REASON_FULL:
        return "is full";
    case REASON_DIRECTORY_FULL:
        return "takes no more connections from this address";
    case REASON_KICKED:
        return "has given this invite to another server with the same key and invite-number";
    case REASON_SHUTDOWN:
        return "has shut down";
    case REASON_LARGE_DATAGRAMS_LOST:
        return "is behind a network that drops large datagrams";
    case REASON_NO_ANSWER:
    case REASON_TIMED_OUT:
        return "does not answer";
    default:
        return "refused this server";
    }
}

static void note_registered(Outreach *outreach, Address seen_at) {
    const OutreachNews before = outreach_news(outreach);
    if (before.directory == OUTREACH_WORKS) {
        return;
    }
    const EndpointText invite = endpoint_text(&outreach->invite);
    mutex_lock(outreach->lock);
    outreach->news.directory = OUTREACH_WORKS;
    outreach->news.invite = invite;
    mutex_unlock(outreach->lock);
    log_write(&outreach->setup.log, LOG_INFO,
              "registered%s at the directory %s, which sees us at %s",
              outreach->setup.registrant.is_listed ? " and listed" : "", outreach->invite.host,
              address_text(seen_at).text);
    if (before.invite.text[0] == '\0') {
        Address named;
        if (address_parse_host(outreach->invite.host, &named) && address_is_loopback(named)) {
            log_write(&outreach->setup.log, LOG_WARNING,
                      "the invite works only on this machine; give the directory by a name or an "
                      "address that friends can reach");
        }
        printf("invite %s\n", invite.text);
        fflush(stdout);
    }
    tell_parent(outreach);
}

static void note_unregistered(Outreach *outreach, const char *phrase) {
    Error trouble;
    error_set(&trouble, "the directory %s %s", outreach->invite.host, phrase);
    mutex_lock(outreach->lock);
    OutreachNews *news = &outreach->news;
    const bool is_new = news->directory != OUTREACH_FAILS ||
                        strcmp(news->directory_trouble.message, trouble.message) != 0;
    news->directory = OUTREACH_FAILS;
    news->directory_trouble = trouble;
    mutex_unlock(outreach->lock);
    if (is_new) {
        log_write(
            &outreach->setup.log, LOG_WARNING,
            "%s, so the invite does not work; addresses still do, and the server keeps trying",
            trouble.message);
        tell_parent(outreach);
    }
}

static void exchange_on_tick(void *context) {
    Exchange *exchange = context;
    registrant_set_directory(exchange->registrant, &exchange->directory);
    registrant_set_networks(exchange->registrant, &exchange->networks, exchange->forwarded_port);
    exchange->state = registrant_state(exchange->registrant);
}

static void keep_registered(void *context) {
    Outreach *outreach = context;
    Exchange exchange = {.registrant = outreach->registrant};
    int64_t look_up_us = 0;
    int64_t networks_us = 0;
    OutreachNews news;
    do {
        AddressList found;
        if (!exchange.state.is_registered && clock_now_us() >= look_up_us) {
            if (endpoint_resolve(&outreach->invite, &found, &(Error){0})) {
                exchange.directory = found;
            }
            look_up_us = clock_now_us() + LOOK_UP_EVERY_US;
        }
        if (clock_now_us() >= networks_us) {
            exchange.networks = ip_networks();
            networks_us = clock_now_us() + NETWORKS_EVERY_US;
        }
        news = outreach_news(outreach);
        exchange.forwarded_port = news.router == OUTREACH_WORKS ? address_port(news.forwarded) : 0;
        tick_queue_call(outreach->tick_queue, exchange_on_tick, &exchange, TICK_PATIENCE_MS);
        if (exchange.state.is_registered) {
            note_registered(outreach, exchange.state.seen_at);
        } else if (exchange.directory.count == 0) {
            note_unregistered(outreach, "has no address that could be found");
        } else if (exchange.state.trouble != REASON_NONE) {
            note_unregistered(outreach, trouble_phrase(exchange.state.trouble));
        }
    } while (worker_wait(&outreach->directory_worker,
                         news.directory == OUTREACH_UNKNOWN ? LOOK_SOON_MS : LOOK_EVERY_MS));
}

static void note_router(Outreach *outreach, bool forwards, Address forwarded,
                        const Error *trouble) {
    const OutreachState state = forwards ? OUTREACH_WORKS : OUTREACH_FAILS;
    mutex_lock(outreach->lock);
    OutreachNews *news = &outreach->news;
    const bool is_new = news->router != state || !address_equal(news->forwarded, forwarded) ||
                        strcmp(news->router_trouble.message, trouble->message) != 0;
    news->router = state;
    news->forwarded = forwarded;
    news->router_trouble = *trouble;
    mutex_unlock(outreach->lock);
    if (!is_new) {
        return;
    }
    if (forwards) {
        log_write(&outreach->setup.log, LOG_INFO, "the router forwards %s to this server",
                  address_text(forwarded).text);
    } else {
        log_write(&outreach->setup.log, LOG_WARNING, "no port is forwarded: %s", trouble->message);
    }
    tell_parent(outreach);
}

static void keep_forwarded(void *context) {
    Outreach *outreach = context;
    const OutreachSetup *setup = &outreach->setup;
    Router *router = router_create(setup->registrant.bound, setup->web_port, setup->log);
    bool forwards = false;
    do {
        Address forwarded = {0};
        Error trouble = {""};
        forwards = router_forward(router, &forwarded, &trouble);
        note_router(outreach, forwards, forwarded, &trouble);
    } while (
        worker_wait(&outreach->router_worker, forwards ? RENEW_EVERY_MS : ASK_ROUTER_AGAIN_MS));
    router_destroy(router);
}

static uint32_t take_invite_number(Outreach *outreach, const char *folder, uint32_t wanted) {
    uint32_t number = wanted != 0 ? wanted : 1;
    for (; folder[0] != '\0' && number < MAX_INVITE_NUMBER; number++) {
        char path[PATH_BYTES + sizeof "/invite-4294967295.lock"];
        snprintf(path, sizeof path, "%s/invite-%u.lock", folder, number);
        const FileLockOutcome outcome = file_lock_take(path, &outreach->number_lock);
        outreach->holds_number = outcome == FILE_LOCK_TAKEN;
        if (outcome != FILE_LOCK_HELD_ELSEWHERE || wanted != 0) {
            break;
        }
    }
    return number;
}

Outreach *outreach_create(const OutreachSetup *setup, NetPath **path) {
    if (setup->directory[0] == '\0' && !setup->asks_router) {
        return NULL;
    }
    Outreach *outreach = memory_alloc(1, sizeof *outreach);
    outreach->setup = *setup;
    outreach->setup.directory = NULL;
    sodium_memzero(&outreach->setup.registrant.identity, sizeof(Identity));
    outreach->lock = mutex_create();
    if (endpoint_parse(setup->directory, DEFAULT_DIRECTORY_PORT, &outreach->invite, &(Error){0})) {
        RegistrantSetup registrant = setup->registrant;
        registrant.invite_number =
            take_invite_number(outreach, setup->state_folder, registrant.invite_number);
        outreach->invite.invite =
            server_card_code_of(&registrant.identity, registrant.invite_number);
        *path = outreach->registrant = registrant_create(*path, &registrant);
    }
    return outreach;
}

void outreach_start(Outreach *outreach, const ServerInfo *info, TickQueue *tick_queue) {
    if (outreach == NULL) {
        return;
    }
    outreach->tick_queue = tick_queue;
    if (outreach->registrant != NULL) {
        registrant_set_info(outreach->registrant, info);
        worker_start(&outreach->directory_worker, keep_registered, outreach);
    }
    if (outreach->setup.asks_router) {
        worker_start(&outreach->router_worker, keep_forwarded, outreach);
    }
}

void outreach_begin_stopping(Outreach *outreach) {
    if (outreach != NULL) {
        worker_stop(&outreach->directory_worker, 0);
        worker_stop(&outreach->router_worker, 0);
    }
}

bool outreach_stop(Outreach *outreach, int64_t deadline_us) {
    if (outreach == NULL) {
        return true;
    }
    const bool router_stopped = worker_stop(&outreach->router_worker, deadline_us);
    if (!worker_stop(&outreach->directory_worker, deadline_us) || !router_stopped) {
        return false;
    }
    worker_destroy(&outreach->directory_worker);
    worker_destroy(&outreach->router_worker);
    if (outreach->holds_number) {
        file_lock_release(outreach->number_lock);
    }
    mutex_destroy(outreach->lock);
    free(outreach);
    return true;
}
