// moderation.h: all that a moderator can ask of a server, and the maps that they choose from.
#pragma once

#include "base/stream.h"
#include "protocol/social.h"
#include "sim/motion/map.h"

typedef enum {
    // On a player.
    ORDER_KICK,
    ORDER_MUTE,
    ORDER_UNMUTE,
    ORDER_BAN,
    ORDER_TEAM,
    // On the match.
    ORDER_PLAY_MAP,
    ORDER_NEXT_MAP,
    ORDER_LIST_MAPS,
    ORDER_KIND_COUNT
} OrderKind;

enum { LONGEST_TERM_S = 10 * 365 * 86400 };

// Each kind uses only some of the rest.
typedef struct {
    OrderKind kind;
    uint32_t player_id;
    uint32_t term_s; // 0 is for ever
    Role role;
    Mode mode;
    char map[MAP_NAME_BYTES]; // as offered; never a path
} Order;

enum { MAP_OFFER_BATCH = 16, MAP_OFFERS_MAX = 320 };

typedef struct {
    char name[MAP_NAME_BYTES];
    bool suits[MODE_COUNT];
} MapOffer;

typedef struct {
    uint32_t first, count; // `first` is the place in the whole list
    MapOffer items[MAP_OFFER_BATCH];
} MapOfferBatch;

void order_serialize(BitStream *stream, Order *order);
void map_offers_serialize(BitStream *stream, MapOfferBatch *batch);
