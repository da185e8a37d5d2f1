#include "protocol/moderation.h"

#include "protocol/user_text.h"

void order_serialize(BitStream *stream, Order *order) {
    order->kind = (OrderKind)stream_uint(stream, order->kind, ORDER_KIND_COUNT - 1);
    order->player_id = stream_bits(stream, order->player_id, 32);
    order->term_s = stream_uint(stream, order->term_s, LONGEST_TERM_S);
    order->role = (Role)stream_uint(stream, order->role, ROLE_COUNT - 1);
    order->mode = (Mode)stream_uint(stream, order->mode, MODE_COUNT - 1);
    user_text_serialize(stream, order->map, sizeof order->map, MAP_NAME_BYTES);
}

void map_offers_serialize(BitStream *stream, MapOfferBatch *batch) {
    batch->first = stream_uint(stream, batch->first, MAP_OFFERS_MAX - MAP_OFFER_BATCH);
    batch->count = stream_uint(stream, batch->count, MAP_OFFER_BATCH);
    for (MapOffer *offer = batch->items; offer < batch->items + batch->count; offer++) {
        user_text_serialize(stream, offer->name, sizeof offer->name, MAP_NAME_BYTES);
        for (Mode mode = 0; mode < MODE_COUNT; mode++) {
            offer->suits[mode] = stream_bool(stream, offer->suits[mode]);
        }
    }
}
