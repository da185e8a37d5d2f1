#include "client/core/moderation.h"

#include <string.h>

#include "base/memory.h"
#include "client/core/state.h"

struct Moderation {
    uint32_t offer_count, leaver_count;
    MapOffer offers[MAP_OFFERS_MAX];
    RosterEntry leavers[LEAVERS_KEPT]; // a ring
};

static Moderation *moderation_of(Client *client) {
    if (client->moderation == NULL) {
        client->moderation = memory_alloc(1, sizeof(Moderation));
    }
    return client->moderation;
}

bool client_is_moderator(const Client *client) {
    const RosterEntry *own = client_player(client, client_slot(client));
    return own != NULL && own->moderator;
}

void client_order(Client *client, const Order *order) {
    if (client->roster != NULL) {
        client_send(client, &(Message){.kind = MESSAGE_ORDER, .order = *order});
    }
}

const MapOffer *client_map_offer(const Client *client, uint32_t place) {
    const Moderation *known = client->moderation;
    return known != NULL && place < known->offer_count ? &known->offers[place] : NULL;
}

const RosterEntry *client_leaver(const Client *client, uint32_t age) {
    const Moderation *known = client->moderation;
    return known != NULL && age < min_uint(known->leaver_count, LEAVERS_KEPT)
               ? &known->leavers[(known->leaver_count - 1 - age) % LEAVERS_KEPT]
               : NULL;
}

void moderation_take_offers(Client *client, const MapOfferBatch *batch) {
    Moderation *known = moderation_of(client);
    memcpy(&known->offers[batch->first], batch->items, batch->count * sizeof(MapOffer));
    known->offer_count = batch->first + batch->count;
}

void moderation_follow_roster(Client *client, const RosterEntry *entry) {
    const RosterEntry *before = &client->roster[entry->slot];
    // An entry with no id is of the same player, if this client has just ceased to moderate.
    const bool has_left = !entry->present || (entry->id != 0 && entry->id != before->id);
    if (before->id != 0 && !before->server_bot && has_left) {
        Moderation *known = moderation_of(client);
        RosterEntry *leaver = &known->leavers[known->leaver_count++ % LEAVERS_KEPT];
        *leaver = *before;
        leaver->present = false;
    }
}
