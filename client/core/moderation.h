// moderation.h: what a client knows and may ask for while its player is a moderator.
#pragma once

#include "client/core/client.h"
#include "protocol/moderation.h"

enum { LEAVERS_KEPT = 32 };

bool client_is_moderator(const Client *client);
// The server says in chat what it did, or why it would not.
void client_order(Client *client, const Order *order);
// Those that came in answer to ORDER_LIST_MAPS. NULL past the last.
const MapOffer *client_map_offer(const Client *client, uint32_t place);
// Clients that left while this one moderated, the latest at age 0. NULL past the earliest.
const RosterEntry *client_leaver(const Client *client, uint32_t age);

// For session.c. The second is called before the slot's entry is replaced.
void moderation_take_offers(Client *client, const MapOfferBatch *batch);
void moderation_follow_roster(Client *client, const RosterEntry *entry);
