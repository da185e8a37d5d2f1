#include "protocol/ending.h"

#include "protocol/user_text.h"

static void serialize_honour(BitStream *stream, Honour *honour) {
    honour->amount = stream_varuint(stream, honour->amount, 3);
    if (honour->amount > 0) {
        honour->slot = (PlayerSlot)stream_uint(stream, honour->slot, MAX_PLAYERS - 1);
        user_text_serialize(stream, honour->name, sizeof honour->name, NAME_BYTES);
    }
}

void honours_serialize(BitStream *stream, Honours *honours) {
    for (Award award = 0; award < AWARD_COUNT; award++) {
        serialize_honour(stream, &honours->awards[award]);
    }
    for (uint32_t i = 0; i < HONOURS_WINNERS; i++) {
        serialize_honour(stream, &honours->winners[i]);
    }
    serialize_honour(stream, &honours->nemesis);
    honours->own_wins = stream_varuint(stream, honours->own_wins, 3);
    honours->own_streak = stream_varuint(stream, honours->own_streak, 3);
}

void card_serialize(BitStream *stream, Card *card) {
    card->place = stream_uint(stream, card->place, BALLOT_CARDS - 1);
    card->mode = (Mode)stream_uint(stream, card->mode, MODE_COUNT - 1);
    user_text_serialize(stream, card->map, sizeof card->map, MAP_NAME_BYTES);
    map_sketch_serialize(stream, &card->sketch);
}

void ballot_serialize(BitStream *stream, Ballot *ballot) {
    ballot->card_count = stream_uint(stream, ballot->card_count, BALLOT_CARDS);
    for (uint32_t i = 0; i < BALLOT_CARDS; i++) {
        ballot->picks[i] = stream_uint(stream, ballot->picks[i], MAX_PLAYERS);
    }
    ballot->leader = stream_uint(stream, ballot->leader, BALLOT_CARDS - 1);
    ballot->own_pick = stream_uint(stream, ballot->own_pick, NO_CARD);
}
