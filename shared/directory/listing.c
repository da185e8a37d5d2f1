#include "directory/listing.h"

#include <stdlib.h>

#include "base/memory.h"
#include "platform/clock.h"

enum {
    REFRESH_US = 15 * US_PER_S,
    RETRY_US = 3 * US_PER_S,
    ASK_AGAIN_US = 500 * US_PER_MS,
    SILENCE_US = 4 * US_PER_S,
    // Each ping takes an entry in the player's router, so they are paced, and few.
    PING_EVERY_US = 4 * US_PER_MS,
    PING_BURST = 16,
    PING_AGAIN_US = 2 * US_PER_S,
    PINGS_PER_SERVER = 2,
    BATCH_SIZE = 16,
    MAX_BATCHES = 64,
};

struct Listing {
    NetPath *path;
    AddressList directory;
    DirectoryLink *link; // NULL between fetches
    bool is_fetched[DIRECTORY_PLACES];
    bool is_timing; // the first answer, which gives the round trip to the directory
    float directory_ms;
    int64_t dial_us, asked_us, ask_us, heard_us, ping_us;
    uint32_t token_offset, next_to_ping;
    ListingState state;
};

Listing *listing_create(NetPath *path, const AddressList *directory) {
    Listing *listing = memory_alloc(1, sizeof *listing);
    listing->path = path;
    listing->directory = *directory;
    auth_random(&listing->token_offset, sizeof listing->token_offset);
    return listing;
}

void listing_destroy(Listing *listing) {
    if (listing != NULL) {
        directory_link_destroy(listing->link);
        listing->path->destroy(listing->path);
        free(listing);
    }
}

static void take_entry(Listing *listing, const ListEntry *entry) {
    ListedServer *server = &listing->state.servers[entry->place];
    if (!server->is_present || !address_equal(server->entry.address, entry->address)) {
        // A list from the internet must not send us knocking round our own network.
        const bool may_ping =
            directory_link_can_reach(listing->link, entry->address) &&
            address_scope(entry->address) >= address_scope(directory_link_address(listing->link));
        *server = (ListedServer){.is_present = true, .pings = may_ping ? 0 : PINGS_PER_SERVER};
    }
    server->entry = *entry;
    if (!server->ping_is_measured) {
        server->ping_ms = listing->directory_ms + (float)entry->round_trip_ms;
    }
}

static void take_page(Listing *listing, const ListPage *page, int64_t now_us) {
    if (listing->is_timing) {
        listing->is_timing = false;
        listing->directory_ms = (float)(now_us - listing->asked_us) / US_PER_MS;
    }
    const ListEntry *entry = page->entries;
    for (uint32_t place = page->first; place < page->end; place++) {
        if (entry < page->entries + page->count && entry->place == place) {
            take_entry(listing, entry++);
        } else {
            listing->state.servers[place].is_present = false;
        }
        listing->heard_us = listing->is_fetched[place] ? listing->heard_us : now_us;
        listing->is_fetched[place] = true;
    }
    listing->ask_us = page->is_last ? now_us : listing->ask_us;
}

static void take_pong(Listing *listing, const Datagram *datagram, int64_t now_us) {
    Probe probe;
    if (!probe_read(datagram->bytes, datagram->size, &probe) || probe.kind != PROBE_COOKIE) {
        return;
    }
    const uint32_t number = probe.token - listing->token_offset;
    ListedServer *server = &listing->state.servers[number % DIRECTORY_PLACES];
    if (number / DIRECTORY_PLACES == server->pings && !server->ping_is_measured &&
        address_equal(server->entry.address, datagram->route.remote)) {
        server->ping_ms = (float)(now_us - server->pinged_us) / US_PER_MS;
        server->ping_is_measured = true;
    }
}

static void take(Listing *listing, const Datagram *datagram, int64_t now_us) {
    if (listing->link == NULL || !directory_link_owns(listing->link, datagram)) {
        take_pong(listing, datagram, now_us);
        return;
    }
    const DirectoryMessage *message = directory_link_read(listing->link, datagram, now_us);
    if (message != NULL && message->kind == DIRECTORY_PAGE) {
        take_page(listing, &message->page, now_us);
    }
}

static void end_fetch(Listing *listing, Reason trouble, int64_t now_us) {
    directory_link_destroy(listing->link);
    listing->link = NULL;
    listing->dial_us = now_us + (trouble == REASON_NONE ? REFRESH_US : RETRY_US);
    listing->state.trouble = trouble;
    listing->state.is_complete |= trouble == REASON_NONE;
}

static void keep_fetching(Listing *listing, int64_t now_us) {
    uint32_t first = 0;
    while (first < DIRECTORY_PLACES && listing->is_fetched[first]) {
        first++;
    }
    Reason reason = REASON_NONE;
    if (first == DIRECTORY_PLACES) {
        end_fetch(listing, REASON_NONE, now_us);
    } else if (directory_link_has_ended(listing->link, &reason) ||
               now_us - listing->heard_us > SILENCE_US) {
        end_fetch(listing, reason == REASON_NONE ? REASON_NO_ANSWER : reason, now_us);
    } else {
        if (now_us >= listing->ask_us &&
            directory_link_send(listing->link, &(DirectoryMessage){.kind = DIRECTORY_ASK_LIST,
                                                                   .first_place = first})) {
            listing->asked_us = now_us;
            listing->ask_us = now_us + ASK_AGAIN_US;
        }
        directory_link_tend(listing->link, now_us);
    }
}

static void keep_pinging(Listing *listing, int64_t now_us) {
    if (listing->ping_us < now_us - PING_BURST * PING_EVERY_US) {
        listing->ping_us = now_us - PING_BURST * PING_EVERY_US;
    }
    for (uint32_t seen = 0; seen < DIRECTORY_PLACES && listing->ping_us < now_us; seen++) {
        const uint32_t place = listing->next_to_ping++ % DIRECTORY_PLACES;
        ListedServer *server = &listing->state.servers[place];
        if (!server->is_present || server->ping_is_measured || server->pings == PINGS_PER_SERVER ||
            (server->pings > 0 && now_us - server->pinged_us < PING_AGAIN_US)) {
            continue;
        }
        server->pings++;
        server->pinged_us = now_us;
        listing->ping_us += PING_EVERY_US;
        const Probe probe = {.kind = PROBE_ASK_COOKIE,
                             .version = PROTOCOL_VERSION,
                             .token =
                                 listing->token_offset + server->pings * DIRECTORY_PLACES + place};
        Datagram datagram = {.route.remote = server->entry.address};
        datagram.size = (uint32_t)probe_write(&probe, datagram.bytes);
        listing->path->send(listing->path, now_us, &datagram, 1);
    }
}

void listing_update(Listing *listing, int64_t now_us) {
    Datagram datagrams[BATCH_SIZE];
    size_t count = BATCH_SIZE;
    for (int32_t batches = 0; count == BATCH_SIZE && batches < MAX_BATCHES; batches++) {
        count = listing->path->receive(listing->path, now_us, datagrams, BATCH_SIZE);
        for (size_t i = 0; i < count; i++) {
            take(listing, &datagrams[i], now_us);
        }
    }
    if (listing->link != NULL) {
        keep_fetching(listing, now_us);
    } else if (now_us >= listing->dial_us) {
        listing->link =
            directory_link_dial(listing->path, &listing->directory, &(Fingerprint){0}, now_us);
        memset(listing->is_fetched, 0, sizeof listing->is_fetched);
        listing->is_timing = true;
        listing->heard_us = listing->ask_us = now_us;
    }
    keep_pinging(listing, now_us);
}

const ListingState *listing_state(const Listing *listing) {
    return &listing->state;
}
