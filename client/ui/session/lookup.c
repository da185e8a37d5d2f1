#include "client/ui/session/lookup.h"

#include <stdlib.h>

#include <SDL.h>

#include "base/memory.h"

// A lookup cannot be interrupted, so whichever of the caller and the thread ends last frees it.
struct Lookup {
    SDL_atomic_t holders;
    SDL_atomic_t state; // a LookupState; set after the fields below
    Endpoint endpoint;
    AddressList addresses;
    Error error;
};

static void find_addresses(Lookup *lookup) {
    const bool found = endpoint_resolve(&lookup->endpoint, &lookup->addresses, &lookup->error);
    SDL_AtomicCAS(&lookup->state, LOOKUP_PENDING, found ? LOOKUP_FOUND : LOOKUP_FAILED);
}

static int resolve(void *context) {
    find_addresses(context);
    lookup_release(context);
    return 0;
}

Lookup *lookup_start(const Endpoint *endpoint) {
    Lookup *lookup = memory_alloc(1, sizeof *lookup);
    lookup->endpoint = *endpoint;
    SDL_AtomicSet(&lookup->holders, 1);
    if (address_parse_host(endpoint->host, &(Address){0}) &&
        endpoint_resolve(endpoint, &lookup->addresses, &lookup->error)) {
        SDL_AtomicSet(&lookup->state, LOOKUP_FOUND);
        return lookup;
    }
    SDL_AtomicSet(&lookup->holders, 2);
    SDL_Thread *thread = SDL_CreateThread(resolve, "lookup", lookup);
    if (thread == NULL) { // as in a browser
        SDL_AtomicSet(&lookup->holders, 1);
        find_addresses(lookup);
    }
    SDL_DetachThread(thread);
    return lookup;
}

LookupState lookup_poll(Lookup *lookup, AddressList *found, Error *error) {
    const LookupState state = (LookupState)SDL_AtomicGet(&lookup->state);
    if (state == LOOKUP_FOUND) {
        *found = lookup->addresses;
    } else if (state == LOOKUP_FAILED) {
        *error = lookup->error;
    }
    return state;
}

void lookup_release(Lookup *lookup) {
    if (lookup != NULL && SDL_AtomicDecRef(&lookup->holders)) {
        free(lookup);
    }
}
