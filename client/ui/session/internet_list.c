#include "client/ui/session/internet_list.h"

#include <stdlib.h>

#include <SDL.h>

#include "base/memory.h"
#include "client/ui/session/lookup.h"
#include "directory/listing.h"
#include "net/udp_path.h"
#include "platform/clock.h"

enum { WAIT_MS = 30, LOOK_UP_AGAIN_US = 5 * US_PER_S };

struct InternetList {
    Endpoint directory;
    SDL_Thread *thread;
    SDL_atomic_t stopping;
    SDL_mutex *lock;
    Listing *listing; // these two are under the lock; NULL until the directory's address is known
    bool is_unknown;
};

// False if it is stopped first.
static bool look_up(InternetList *internet, AddressList *found) {
    Lookup *lookup = NULL;
    LookupState state = LOOKUP_FAILED;
    for (int64_t again_us = 0; state != LOOKUP_FOUND && !SDL_AtomicGet(&internet->stopping);) {
        if (state == LOOKUP_FAILED && clock_now_us() >= again_us) {
            lookup_release(lookup);
            lookup = lookup_start(&internet->directory);
            again_us = clock_now_us() + LOOK_UP_AGAIN_US;
        }
        SDL_Delay(WAIT_MS);
        state = lookup_poll(lookup, found, &(Error){0});
        SDL_LockMutex(internet->lock);
        internet->is_unknown =
            state != LOOKUP_FOUND && (internet->is_unknown || state == LOOKUP_FAILED);
        SDL_UnlockMutex(internet->lock);
    }
    lookup_release(lookup);
    return state == LOOKUP_FOUND;
}

static int keep_fresh(void *context) {
    InternetList *internet = context;
    AddressList directory;
    if (!look_up(internet, &directory)) {
        return 0;
    }
    NetPath *path = udp_path_dial(&(AddressList){.count = 1}, false, &(Error){0});
    SDL_LockMutex(internet->lock);
    internet->listing = path != NULL ? listing_create(path, &directory) : NULL;
    internet->is_unknown = path == NULL;
    SDL_UnlockMutex(internet->lock);
    UdpSocket sockets[UDP_PATH_MAX_SOCKETS];
    while (path != NULL && udp_path_sockets(path, sockets) > 0 &&
           !SDL_AtomicGet(&internet->stopping)) {
        SDL_LockMutex(internet->lock);
        listing_update(internet->listing, clock_now_us());
        SDL_UnlockMutex(internet->lock);
        udp_wait(sockets[0], WAIT_MS);
    }
    return 0;
}

InternetList *internet_list_start(const Endpoint *directory, Error *error) {
    InternetList *internet = memory_alloc(1, sizeof *internet);
    internet->directory = *directory;
    internet->lock = SDL_CreateMutex();
    internet->thread =
        internet->lock ? SDL_CreateThread(keep_fresh, "internet list", internet) : NULL;
    if (internet->thread == NULL) {
        error_set(error, "cannot ask the directory: %s", SDL_GetError());
        internet_list_stop(internet);
        return NULL;
    }
    return internet;
}

void internet_list_stop(InternetList *internet) {
    if (internet != NULL) {
        SDL_AtomicSet(&internet->stopping, 1);
        SDL_WaitThread(internet->thread, NULL);
        SDL_DestroyMutex(internet->lock);
        listing_destroy(internet->listing);
        free(internet);
    }
}

static const char *trouble_phrase(Reason reason) {
    if (reason == REASON_WRONG_VERSION) {
        return "runs another version of Sortie";
    }
    return reason == REASON_DIRECTORY_FULL ? "is busy" : "does not answer";
}

static void append_rows(const InternetList *internet, const ListingState *state, ServerList *list) {
    for (uint32_t place = 0; place < DIRECTORY_PLACES; place++) {
        const ListedServer *server = &state->servers[place];
        if (server->is_present) {
            ServerRow *row = &list->rows[list->count++];
            *row = (ServerRow){.endpoint = internet->directory,
                               .is_listed = true,
                               .answers = true,
                               .ping_is_estimate = !server->ping_is_measured,
                               .found = {.address = server->entry.address,
                                         .instance = server->entry.info.instance,
                                         .info = server->entry.info,
                                         .same_version = true,
                                         .ping_ms = server->ping_ms}};
            row->endpoint.invite = server->entry.code;
        }
    }
}

void internet_list_append(InternetList *internet, ServerList *list) {
    SDL_LockMutex(internet->lock);
    const char *trouble = internet->is_unknown ? "cannot be found" : NULL;
    list->is_fetching = trouble == NULL;
    if (internet->listing != NULL) {
        const ListingState *state = listing_state(internet->listing);
        append_rows(internet, state, list);
        trouble = state->trouble != REASON_NONE ? trouble_phrase(state->trouble) : NULL;
        list->is_fetching = trouble == NULL && !state->is_complete;
    }
    SDL_UnlockMutex(internet->lock);
    if (trouble != NULL) {
        error_set(&list->directory_trouble, "The directory %s %s.", internet->directory.host,
                  trouble);
    }
}
