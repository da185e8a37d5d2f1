#include "server/core/moderation.h"

#include <string.h>

#include "base/hash.h"
#include "platform/clock.h"
#include "server/core/reliable_updates.h"

static const Rate order_rate = {10, US_PER_S};

// By key, since a moderator could otherwise reconnect for more, and flood their own deeds out of
// the log.
static RateLimit *order_limit_of(Server *server, const PlayerKey *key) {
    uint64_t start = 0;
    memcpy(&start, key->bytes, sizeof start);
    return &server->orders[hash_add(server->bucket_salt, start) % LIMIT_BUCKETS];
}

void moderation_hear(Server *server, Connection *sender, const Order *order) {
    const ServerHooks *hooks = &server->setup.hooks;
    PlayerInfo info;
    server_player(server, sender->slot, &info);
    if (!info.moderator || hooks->order == NULL) {
        server_say(server, info.slot, "You are not a moderator here.");
    } else if (!rate_limit_take(order_limit_of(server, &info.key), order_rate, server->now_us)) {
        server_say(server, info.slot, "That was too fast, and nothing was done.");
    } else {
        sender->idle_ticks = 0;
        hooks->order(hooks->context, &info, order);
    }
}

void server_set_tags(Server *server, PlayerSlot slot, bool muted, bool moderator) {
    Seat *seat = &server->seats[slot];
    if (seat->info.muted == muted && seat->info.moderator == moderator) {
        return;
    }
    // A moderator's roster says more, so they are sent all of it again.
    if (seat->info.moderator != moderator && seat->connection != NULL) {
        seat->connection->roster_revision = 0;
    }
    seat->info.muted = muted;
    seat->info.moderator = moderator;
    reliable_updates_note_roster_change(server, slot);
}

void server_offer_maps(Server *server, PlayerSlot to, const MapOffer *offers, uint32_t count) {
    for (uint32_t first = 0; first < count; first += MAP_OFFER_BATCH) {
        Message message = {
            .kind = MESSAGE_MAP_OFFERS,
            .offers = {.first = first, .count = min_uint(count - first, MAP_OFFER_BATCH)}};
        memcpy(message.offers.items, offers + first, message.offers.count * sizeof *offers);
        server_send(server, server->seats[to].connection, &message);
    }
}
