#include "client/ui/session/browser.h"

#include <stdlib.h>

#include <SDL.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/ui/platform/platform.h"
#include "client/ui/platform/timer.h"
#include "client/ui/session/lookup.h"

enum { ASK_INTERVAL_US = US_PER_S, WAIT_MS = 30 };

struct Browser {
    SDL_Thread *thread;
    SDL_atomic_t stopping;
    SDL_mutex *lock;
    ServerList list; // under `lock`

    // The rest is the thread's.
    bool broadcast;
    Discovery *discovery;
    Networks networks;
    Logbook logbook;
    Lookup *lookups[MAX_RECENT_SERVERS];
};

// A server on this machine answers on every address; loopback stands for them all.
static Address canonical(const Browser *browser, Address address) {
    for (uint32_t i = 0; i < browser->networks.count; i++) {
        if (browser->networks.networks[i].host == address.host) {
            address.host = ADDRESS_LOOPBACK;
        }
    }
    return address;
}

static bool recent_address(const Browser *browser, uint32_t index, Address *address) {
    Error ignored;
    return lookup_poll(browser->lookups[index], address, &ignored) == LOOKUP_FOUND;
}

static void ask_all(Browser *browser, int64_t now_us) {
    discovery_sweep(browser->discovery, ADDRESS_LOOPBACK, now_us);
    // Each network by its own address: 255.255.255.255 reaches only the one with the default route.
    browser->networks = platform_networks();
    for (uint32_t i = 0; browser->broadcast && i < browser->networks.count; i++) {
        if (browser->networks.networks[i].broadcast != 0) {
            discovery_sweep(browser->discovery, browser->networks.networks[i].broadcast, now_us);
        }
    }
    for (uint32_t i = 0; i < browser->logbook.recent_count; i++) {
        Address address;
        if (recent_address(browser, i, &address)) {
            discovery_ask(browser->discovery, address, timer_now_us());
        }
    }
}

static const FoundServer *find_answer(const Browser *browser, Address address) {
    const FoundServers *found = discovery_servers(browser->discovery);
    for (uint32_t i = 0; i < found->count; i++) {
        if (address_equal(found->servers[i].address, address)) {
            return &found->servers[i];
        }
    }
    return NULL;
}

static void list_nearby(const Browser *browser, ServerList *list) {
    const FoundServers *found = discovery_servers(browser->discovery);
    for (uint32_t i = 0; i < found->count; i++) {
        const FoundServer *server = &found->servers[i];
        const FoundServer *twin = find_answer(browser, canonical(browser, server->address));
        if (server->nearby && (twin == NULL || twin == server)) {
            ServerRow *row = &list->rows[list->count++];
            *row = (ServerRow){.endpoint = {"", server->address.port},
                               .nearby = true,
                               .answers = true,
                               .found = *server};
            text_copy(row->endpoint.host, sizeof row->endpoint.host,
                      address_host_text(server->address.host).text);
        }
    }
}

static void list_recent(const Browser *browser, ServerList *list) {
    for (uint32_t i = 0; i < browser->logbook.recent_count; i++) {
        Address address;
        const FoundServer *server =
            recent_address(browser, i, &address) ? find_answer(browser, address) : NULL;
        if (server == NULL || !server->nearby) {
            ServerRow *row = &list->rows[list->count++];
            *row = (ServerRow){.endpoint = browser->logbook.recent[i], .answers = server != NULL};
            row->found = server != NULL ? *server : row->found;
        }
    }
}

static int browse(void *context) {
    Browser *browser = context;
    int64_t next_ask_us = 0;
    while (!SDL_AtomicGet(&browser->stopping)) {
        if (timer_now_us() >= next_ask_us) {
            ask_all(browser, timer_now_us());
            next_ask_us = timer_now_us() + ASK_INTERVAL_US;
        }
        discovery_wait(browser->discovery, WAIT_MS);
        discovery_receive(browser->discovery, timer_now_us());
        SDL_LockMutex(browser->lock);
        browser->list.count = 0;
        list_nearby(browser, &browser->list);
        list_recent(browser, &browser->list);
        SDL_UnlockMutex(browser->lock);
    }
    return 0;
}

Browser *browser_start(const Logbook *logbook, bool broadcast, Error *error) {
    Discovery *discovery = discovery_create(error);
    if (discovery == NULL) {
        return NULL;
    }
    Browser *browser = memory_alloc(1, sizeof *browser);
    browser->discovery = discovery;
    browser->broadcast = broadcast;
    browser->logbook = *logbook;
    for (uint32_t i = 0; i < logbook->recent_count; i++) {
        browser->lookups[i] = lookup_start(&logbook->recent[i]);
    }
    browser->lock = SDL_CreateMutex();
    browser->thread = browser->lock ? SDL_CreateThread(browse, "browser", browser) : NULL;
    if (browser->thread == NULL) {
        error_set(error, "cannot look for servers: %s", SDL_GetError());
        browser_stop(browser);
        return NULL;
    }
    return browser;
}

void browser_stop(Browser *browser) {
    if (browser == NULL) {
        return;
    }
    SDL_AtomicSet(&browser->stopping, 1);
    SDL_WaitThread(browser->thread, NULL);
    SDL_DestroyMutex(browser->lock);
    for (uint32_t i = 0; i < MAX_RECENT_SERVERS; i++) {
        lookup_release(browser->lookups[i]);
    }
    discovery_destroy(browser->discovery);
    free(browser);
}

void browser_list(Browser *browser, ServerList *list) {
    SDL_LockMutex(browser->lock);
    *list = browser->list;
    SDL_UnlockMutex(browser->lock);
}
