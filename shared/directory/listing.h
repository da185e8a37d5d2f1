// listing.h: fetches a directory's list again and again, and pings the servers in it.
#pragma once

#include "directory/link.h"

typedef struct {
    bool is_present;
    ListEntry entry;
    // Until the server itself answers, which one behind a router never does, this is the round trip
    // by way of the directory.
    float ping_ms;
    bool ping_is_measured;
    uint32_t pings;
    int64_t pinged_us;
} ListedServer;

typedef struct {
    bool is_complete; // it has been fetched whole at least once
    Reason trouble;   // why the last fetch failed, or REASON_NONE
    ListedServer servers[DIRECTORY_PLACES];
} ListingState;

typedef struct Listing Listing;

// Takes over the path.
Listing *listing_create(NetPath *path, const AddressList *directory);
// Safe on NULL.
void listing_destroy(Listing *listing);
// Call it as datagrams arrive, and at least every 50 ms.
void listing_update(Listing *listing, int64_t now_us);
const ListingState *listing_state(const Listing *listing);
