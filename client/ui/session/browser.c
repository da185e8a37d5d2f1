#include "client/ui/session/browser.h"

#include <stdlib.h>

#include <SDL.h>

#include "base/memory.h"
#include "client/ui/session/internet_list.h"
#include "client/ui/session/lookup.h"
#include "platform/clock.h"

enum {
    ASK_INTERVAL_US = US_PER_S,
    WAIT_MS = 30,
    MAX_REMEMBERED = MAX_RECENT_SERVERS + MAX_FAVOURITES,
    MAX_ASKED = DISCOVERY_MAX_SERVERS + MAX_REMEMBERED
};

struct Browser {
    SDL_Thread *thread;
    SDL_atomic_t stopping;
    SDL_mutex *lock;
    ServerList asked; // under `lock`; its rows are the next field
    ServerRow asked_rows[MAX_ASKED];

    InternetList *internet;                       // NULL without a directory
    ServerRow rows[MAX_ASKED + DIRECTORY_PLACES]; // the caller's

    // The rest is the thread's.
    bool broadcast;
    Discovery *discovery;
    uint32_t remembered_count;
    Endpoint remembered[MAX_REMEMBERED];
    Lookup *lookups[MAX_REMEMBERED]; // NULL for an invite, whose directory is not asked unbidden
};

// Empty until the name has been looked up.
static AddressList remembered_addresses(const Browser *browser, uint32_t index) {
    AddressList found = {0};
    if (browser->lookups[index] != NULL) {
        lookup_poll(browser->lookups[index], &found, &(Error){0});
    }
    return found;
}

static void ask_all(Browser *browser, int64_t now_us) {
    discovery_sweep(browser->discovery, address_ipv4(ADDRESS_LOOPBACK, 0), now_us);
    discovery_sweep(browser->discovery, address_ipv6_loopback(), now_us);
    if (browser->broadcast) {
        discovery_sweep_networks(browser->discovery, now_us);
    }
    for (uint32_t i = 0; i < browser->remembered_count; i++) {
        const AddressList addresses = remembered_addresses(browser, i);
        for (uint32_t at = 0; at < addresses.count; at++) {
            discovery_ask(browser->discovery, addresses.items[at], clock_now_us());
        }
    }
}

static const FoundServer *find_answer(const Browser *browser, const AddressList *addresses) {
    const FoundServers *found = discovery_servers(browser->discovery);
    for (uint32_t i = 0; i < found->count; i++) {
        for (uint32_t at = 0; at < addresses->count; at++) {
            if (address_equal(found->servers[i].address, addresses->items[at])) {
                return &found->servers[i];
            }
        }
    }
    return NULL;
}

static void list_nearby(const Browser *browser, ServerList *list) {
    const FoundServers *found = discovery_servers(browser->discovery);
    for (uint32_t i = 0; i < found->count; i++) {
        const FoundServer *server = &found->servers[i];
        if (server->nearby && discovery_is_best_address(browser->discovery, server)) {
            list->rows[list->count++] = (ServerRow){.endpoint = endpoint_of(server->address),
                                                    .nearby = true,
                                                    .answers = true,
                                                    .found = *server};
        }
    }
}

// Also by another of its addresses.
static bool is_listed_nearby(const ServerList *list, const FoundServer *server) {
    bool is_listed = server->nearby;
    for (const ServerRow *row = list->rows; row < list->rows + list->count; row++) {
        is_listed |=
            row->nearby && server->instance != 0 && row->found.instance == server->instance;
    }
    return is_listed;
}

static void list_remembered(const Browser *browser, ServerList *list) {
    for (uint32_t i = 0; i < browser->remembered_count; i++) {
        const AddressList addresses = remembered_addresses(browser, i);
        const FoundServer *server = find_answer(browser, &addresses);
        if (server == NULL || !is_listed_nearby(list, server)) {
            ServerRow *row = &list->rows[list->count++];
            *row = (ServerRow){.endpoint = browser->remembered[i], .answers = server != NULL};
            row->found = server != NULL ? *server : row->found;
        }
    }
}

static int browse(void *context) {
    Browser *browser = context;
    int64_t next_ask_us = 0;
    while (!SDL_AtomicGet(&browser->stopping)) {
        if (clock_now_us() >= next_ask_us) {
            ask_all(browser, clock_now_us());
            next_ask_us = clock_now_us() + ASK_INTERVAL_US;
        }
        discovery_wait(browser->discovery, WAIT_MS);
        discovery_receive(browser->discovery, clock_now_us());
        SDL_LockMutex(browser->lock);
        browser->asked.count = 0;
        list_nearby(browser, &browser->asked);
        list_remembered(browser, &browser->asked);
        SDL_UnlockMutex(browser->lock);
    }
    return 0;
}

static void remember(Browser *browser, const Endpoint *server) {
    browser->lookups[browser->remembered_count] =
        endpoint_is_invite(server) ? NULL : lookup_start(server);
    browser->remembered[browser->remembered_count++] = *server;
}

Browser *browser_start(const Logbook *logbook, bool broadcast, const char *directory,
                       Error *error) {
    Discovery *discovery = discovery_create(error);
    if (discovery == NULL) {
        return NULL;
    }
    Browser *browser = memory_alloc(1, sizeof *browser);
    browser->discovery = discovery;
    browser->broadcast = broadcast;
    browser->asked.rows = browser->asked_rows;
    for (uint32_t i = 0; i < logbook->favourite_count; i++) {
        remember(browser, &logbook->favourites[i]);
    }
    for (uint32_t i = 0; i < logbook->recent_count; i++) {
        if (!logbook_is_favourite(logbook, &logbook->recent[i])) {
            remember(browser, &logbook->recent[i]);
        }
    }
    Endpoint endpoint;
    if (endpoint_parse(directory, DEFAULT_DIRECTORY_PORT, &endpoint, &(Error){0})) {
        browser->internet = internet_list_start(&endpoint, error);
        if (browser->internet == NULL) {
            browser_stop(browser);
            return NULL;
        }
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
    for (uint32_t i = 0; i < MAX_REMEMBERED; i++) {
        lookup_release(browser->lookups[i]);
    }
    internet_list_stop(browser->internet);
    discovery_destroy(browser->discovery);
    free(browser);
}

// A remembered invite is not shown twice.
static void merge_remembered(ServerList *list, uint32_t asked_count) {
    for (ServerRow *asked = list->rows; asked < list->rows + asked_count; asked++) {
        for (uint32_t i = asked_count; i < list->count && endpoint_is_invite(&asked->endpoint);
             i++) {
            if (endpoint_equal(&list->rows[i].endpoint, &asked->endpoint)) {
                *asked = list->rows[i];
                list->rows[i] = list->rows[--list->count];
            }
        }
    }
}

// The row of a game that answered us itself, if the directory lists it too.
static ServerRow *find_direct_twin(ServerList *list, uint32_t asked_count,
                                   const ServerRow *listed) {
    for (ServerRow *row = list->rows; row < list->rows + asked_count; row++) {
        if (!row->is_listed && row->found.instance != 0 &&
            row->found.instance == listed->found.instance) {
            return row;
        }
    }
    return NULL;
}

// Such a game keeps its direct row. That takes over a starred invite, so that the star stays.
static void drop_listed_twins(ServerList *list, uint32_t asked_count) {
    for (uint32_t i = list->count; i-- > 0;) {
        ServerRow *row = &list->rows[i];
        ServerRow *twin = row->is_listed ? find_direct_twin(list, asked_count, row) : NULL;
        if (twin == NULL) {
            continue;
        }
        if (row->is_favourite && !twin->is_favourite) {
            twin->endpoint = row->endpoint;
            twin->is_listed = twin->is_favourite = true;
        }
        memmove(row, row + 1, (--list->count - i) * sizeof *row);
        asked_count -= i < asked_count;
    }
}

void browser_list(Browser *browser, const Logbook *logbook, const ServerFilter *filter,
                  ServerList *list) {
    SDL_LockMutex(browser->lock);
    const uint32_t asked_count = browser->asked.count;
    memcpy(browser->rows, browser->asked_rows, asked_count * sizeof(ServerRow));
    SDL_UnlockMutex(browser->lock);
    *list = (ServerList){.count = asked_count, .rows = browser->rows};
    if (browser->internet != NULL) {
        internet_list_append(browser->internet, list);
        merge_remembered(list, asked_count);
    }
    for (ServerRow *row = list->rows; row < list->rows + list->count; row++) {
        row->is_favourite = logbook_is_favourite(logbook, &row->endpoint);
    }
    drop_listed_twins(list, asked_count);
    server_list_arrange(list, filter);
}
