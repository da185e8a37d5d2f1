#include "base/memory.h"
#include "base/stream.h"
#include "protocol/message.h"
#include "tests/net/samples.h"
#include "tests/support/test.h"

static PlayerSlot any_slot(Rng *rng) {
    return (PlayerSlot)(any_up_to(rng, MAX_PLAYERS) - 1);
}

static void fill_rules(Rng *rng, Rules *rules) {
    const OptionTable table = rules_table();
    rules->difficulty = (Difficulty)rng_below(rng, DIFFICULTY_COUNT);
    for (const OptionSpec *spec = table.specs; spec < table.specs + table.count; spec++) {
        void *field = (char *)rules + spec->offset;
        const double value = spec->min + (spec->max - spec->min) * rng_below(rng, 5) / 4;
        if (spec->type == OPTION_FLOAT) {
            *(float *)field = (float)value;
        } else if (spec->type == OPTION_INT) {
            *(int32_t *)field = (int32_t)value;
        } else if (spec->type == OPTION_BOOL) {
            *(bool *)field = any_bool(rng);
        }
    }
}

static void fill_arena(Rng *rng, ArenaHeader *arena) {
    arena->epoch = any_up_to(rng, UINT32_MAX);
    arena->mode = (Mode)rng_below(rng, MODE_COUNT);
    fill_rules(rng, &arena->rules);
    any_text(rng, arena->map_name, MAP_NAME_BYTES, MAP_NAME_BYTES);
    arena->width = MAP_MIN_WIDTH + (int32_t)any_up_to(rng, MAP_MAX_SIDE - MAP_MIN_WIDTH);
    arena->height = MAP_MIN_HEIGHT + (int32_t)any_up_to(rng, MAP_MAX_SIDE - MAP_MIN_HEIGHT);
    arena->side_view = any_bool(rng);
    arena->warms_up = any_bool(rng);
    arena->theme = (MapTheme)rng_below(rng, THEME_COUNT);
    arena->packed_bytes = any_up_to(rng, PACKED_MAP_MAX_BYTES);
}

static void fill_roster(Rng *rng, RosterBatch *roster) {
    roster->count = any_up_to(rng, ROSTER_BATCH);
    for (RosterEntry *entry = roster->entries; entry < roster->entries + roster->count; entry++) {
        entry->slot = any_slot(rng);
        entry->present = rng_chance(rng, 0.9F);
        if (entry->present) {
            entry->bot = any_bool(rng);
            entry->spectator = any_bool(rng);
            entry->color = (uint8_t)rng_below(rng, PLAYER_COLORS);
            entry->team = (Team)any_up_to(rng, TEAM_RED);
            any_text(rng, entry->name, NAME_BYTES, NAME_BYTES);
            entry->id = any_up_to(rng, UINT32_MAX);
            entry->muted = entry->id != 0 && any_bool(rng);
            entry->moderator = entry->id != 0 && any_bool(rng);
            entry->server_bot = entry->id != 0 && any_bool(rng);
        }
    }
}

static void fill_row(Rng *rng, ScoreRow *row) {
    row->slot = any_slot(rng);
    row->score = any_up_to(rng, UINT32_MAX);
    row->deaths = any_up_to(rng, UINT32_MAX);
    row->ping_ms = any_up_to(rng, UINT32_MAX);
    row->captures = any_up_to(rng, UINT32_MAX);
}

static void fill_scores(Rng *rng, Scoreboard *scores) {
    scores->players = any_up_to(rng, MAX_PLAYERS);
    scores->spectators = any_up_to(rng, MAX_PLAYERS);
    scores->own_rank = any_up_to(rng, MAX_PLAYERS);
    fill_row(rng, &scores->own);
    scores->row_count = any_up_to(rng, SCOREBOARD_ROWS);
    for (uint32_t i = 0; i < scores->row_count; i++) {
        fill_row(rng, &scores->rows[i]);
    }
}

static void fill_motion(Rng *rng, Motion *motion) {
    motion->kind = (MotionKind)rng_below(rng, MOTION_KIND_COUNT);
    motion->mode = (Mode)rng_below(rng, MODE_COUNT);
    any_text(rng, motion->subject, NAME_BYTES, NAME_MAX_CHARACTERS);
}

static void fill_vote(Rng *rng, Vote *vote) {
    vote->is_open = any_bool(rng);
    if (vote->is_open) {
        fill_motion(rng, &vote->motion);
        any_text(rng, vote->caller, NAME_BYTES, NAME_MAX_CHARACTERS);
        vote->tally.voters = any_up_to(rng, MAX_PLAYERS);
        vote->tally.yes = any_up_to(rng, vote->tally.voters);
        vote->tally.no = any_up_to(rng, vote->tally.voters - vote->tally.yes);
        vote->tally.addresses = any_up_to(rng, vote->tally.voters);
        vote->tally.yes_addresses = any_up_to(rng, vote->tally.addresses);
        vote->left_ms = any_up_to(rng, VOTE_LASTS_MS);
        vote->own_answer = (VoteAnswer)rng_below(rng, ANSWER_COUNT);
    }
}

static void fill_honour(Rng *rng, Honour *honour) {
    honour->amount = any_up_to(rng, UINT32_MAX);
    if (honour->amount > 0) {
        honour->slot = (PlayerSlot)rng_below(rng, MAX_PLAYERS);
        any_text(rng, honour->name, NAME_BYTES, NAME_BYTES);
    }
}

static void fill_honours(Rng *rng, Honours *honours) {
    for (Award award = 0; award < AWARD_COUNT; award++) {
        fill_honour(rng, &honours->awards[award]);
    }
    for (uint32_t i = 0; i < HONOURS_WINNERS; i++) {
        fill_honour(rng, &honours->winners[i]);
    }
    fill_honour(rng, &honours->nemesis);
    honours->own_wins = any_up_to(rng, UINT32_MAX);
    honours->own_streak = any_up_to(rng, UINT32_MAX);
}

static void fill_card(Rng *rng, Card *card) {
    card->place = rng_below(rng, BALLOT_CARDS);
    card->mode = (Mode)rng_below(rng, MODE_COUNT);
    any_text(rng, card->map, MAP_NAME_BYTES, MAP_NAME_BYTES);
    card->sketch.width = any_up_to(rng, SKETCH_MAX_WIDTH);
    card->sketch.height = any_up_to(rng, SKETCH_MAX_HEIGHT);
    any_bytes(rng, card->sketch.rows, card->sketch.height * sizeof *card->sketch.rows);
}

static void fill_ballot(Rng *rng, Ballot *ballot) {
    ballot->card_count = any_up_to(rng, BALLOT_CARDS);
    for (uint32_t i = 0; i < BALLOT_CARDS; i++) {
        ballot->picks[i] = any_up_to(rng, MAX_PLAYERS);
    }
    ballot->leader = rng_below(rng, BALLOT_CARDS);
    ballot->own_pick = any_up_to(rng, NO_CARD);
}

static void fill_order(Rng *rng, Order *order) {
    order->kind = (OrderKind)rng_below(rng, ORDER_KIND_COUNT);
    order->player_id = any_up_to(rng, UINT32_MAX);
    order->term_s = any_up_to(rng, LONGEST_TERM_S);
    order->role = (Role)rng_below(rng, ROLE_COUNT);
    order->mode = (Mode)rng_below(rng, MODE_COUNT);
    any_text(rng, order->map, MAP_NAME_BYTES, MAP_NAME_BYTES);
}

static void fill_offers(Rng *rng, MapOfferBatch *offers) {
    offers->first = any_up_to(rng, MAP_OFFERS_MAX - MAP_OFFER_BATCH);
    offers->count = any_up_to(rng, MAP_OFFER_BATCH);
    for (uint32_t i = 0; i < offers->count; i++) {
        any_text(rng, offers->items[i].name, MAP_NAME_BYTES, MAP_NAME_BYTES);
        offers->items[i].suits[rng_below(rng, MODE_COUNT)] = true;
    }
}

static void fill_message(Rng *rng, MessageKind kind, Message *message) {
    memset(message, 0, sizeof *message);
    message->kind = kind;
    switch (kind) {
    case MESSAGE_CHALLENGE:
        break;
    case MESSAGE_WELCOME:
        message->welcome.max_players = 1 + any_up_to(rng, MAX_PLAYERS - 1);
        message->welcome.slot = (PlayerSlot)any_up_to(rng, message->welcome.max_players - 1);
        any_text(rng, message->welcome.server_name, SERVER_NAME_BYTES, SERVER_NAME_MAX_CHARACTERS);
        break;
    case MESSAGE_FAREWELL:
        any_text(rng, message->farewell, CHAT_BYTES, CHAT_MAX_CHARACTERS);
        break;
    case MESSAGE_ARENA:
        fill_arena(rng, &message->arena);
        break;
    case MESSAGE_MAP_CHUNK:
        message->chunk.size = any_up_to(rng, MAP_CHUNK_BYTES);
        any_bytes(rng, message->chunk.bytes, message->chunk.size);
        break;
    case MESSAGE_ROSTER:
        fill_roster(rng, &message->roster);
        break;
    case MESSAGE_SCORES:
        fill_scores(rng, &message->scores);
        break;
    case MESSAGE_CHAT:
        message->chat.scope = (ChatScope)rng_below(rng, CHAT_SCOPE_COUNT);
        message->chat.speaker = any_slot(rng);
        any_text(rng, message->chat.name, NAME_BYTES, NAME_BYTES);
        any_text(rng, message->chat.text, CHAT_BYTES, CHAT_BYTES);
        break;
    case MESSAGE_HELLO:
        any_text(rng, message->hello.name, NAME_BYTES, NAME_MAX_CHARACTERS);
        any_bytes(rng, &message->hello.credentials, sizeof message->hello.credentials);
        message->hello.has_password = any_bool(rng);
        message->hello.spectate = any_bool(rng);
        message->hello.bot = any_bool(rng);
        message->hello.color_wish = any_up_to(rng, PLAYER_COLORS);
        break;
    case MESSAGE_SAY:
        message->chat.scope = any_bool(rng) ? CHAT_ALL : CHAT_TEAM;
        any_text(rng, message->chat.text, CHAT_BYTES, CHAT_MAX_CHARACTERS);
        break;
    case MESSAGE_ROLE:
        message->role = (Role)rng_below(rng, ROLE_COUNT);
        break;
    case MESSAGE_VOTE:
        fill_vote(rng, &message->vote);
        break;
    case MESSAGE_CALL_VOTE:
        fill_motion(rng, &message->motion);
        break;
    case MESSAGE_HONOURS:
        fill_honours(rng, &message->honours);
        break;
    case MESSAGE_CARD:
        fill_card(rng, &message->card);
        break;
    case MESSAGE_BALLOT:
        fill_ballot(rng, &message->ballot);
        break;
    case MESSAGE_PICK_CARD:
        message->pick = rng_below(rng, BALLOT_CARDS);
        break;
    case MESSAGE_READING:
        message->is_reading = any_bool(rng);
        break;
    case MESSAGE_ORDER:
        fill_order(rng, &message->order);
        break;
    case MESSAGE_MAP_OFFERS:
        fill_offers(rng, &message->offers);
        break;
    case MESSAGE_CAST_VOTE:
        message->votes_yes = any_bool(rng);
        break;
    default:
        assert_int_equal(kind, MESSAGE_WATCH);
        message->watch_next = any_bool(rng);
        break;
    }
}

TEST(every_message_unpacks_to_itself_but_only_from_exactly_its_bytes) {
    Rng rng = {1};
    for (uint32_t round = 0; round < 500 * MESSAGE_KIND_COUNT; round++) {
        Message sent;
        Message got;
        fill_message(&rng, (MessageKind)(round % MESSAGE_KIND_COUNT), &sent);
        const PackedMessage packed = message_pack(memcpy(&got, &sent, sizeof sent));
        assert_true(message_unpack(packed.bytes, packed.size, &got));
        assert_memory_equal(&got, &sent, sizeof sent);
        assert_false(message_unpack(packed.bytes, rng_below(&rng, (uint32_t)packed.size), &got));
        assert_false(message_unpack(packed.bytes, packed.size + 1, &got));
    }
}

TEST(a_full_roster_of_the_longest_names_fits_one_message) {
    Message message = {MESSAGE_ROSTER, .roster = {ROSTER_BATCH}};
    for (size_t i = 0; i < ROSTER_BATCH; i++) {
        message.roster.entries[i] =
            (RosterEntry){MAX_PLAYERS - 1, .present = true, .id = UINT32_MAX};
        memset(message.roster.entries[i].name, 'W', NAME_BYTES - 1);
    }
    assert_between(message_pack(&message).size, ROSTER_BATCH * NAME_BYTES, MESSAGE_MAX_BYTES);
}

TEST(text_is_cleaned_and_cut_as_it_is_unpacked) {
    Message message = {MESSAGE_HELLO, .hello = {" %n\x1B[2J\n\xFF 0123456789abcdefghij"}};
    PackedMessage packed = message_pack(&message);
    assert_true(message_unpack(packed.bytes, packed.size, &message));
    assert_string_equal(message.hello.name, "%n[2J 0123456789abcd");

    message = (Message){MESSAGE_SAY};
    memset(message.chat.text, 'a', CHAT_BYTES - 1);
    packed = message_pack(&message);
    assert_true(message_unpack(packed.bytes, packed.size, &message));
    assert_int_equal(strlen(message.chat.text), CHAT_MAX_CHARACTERS);
}

// ---- Values that message_pack would never write ----

static void overwrite_bits(PackedMessage *packed, size_t at, uint32_t value, uint32_t count) {
    for (uint32_t i = 0; i < count; i++, at++) {
        packed->bytes[at / 8] &= (uint8_t) ~(1U << at % 8);
        packed->bytes[at / 8] |= (uint8_t)((value >> i & 1) << at % 8);
    }
}

// `good` and `other` differ in the lowest bit of one field, which tells where that field lies.
static bool accepts(Message good, Message other, uint32_t value, uint32_t bits) {
    PackedMessage packed = message_pack(&good);
    const PackedMessage changed = message_pack(&other);
    size_t at = 0;
    while (((packed.bytes[at / 8] ^ changed.bytes[at / 8]) >> at % 8 & 1) == 0) {
        at++;
    }
    overwrite_bits(&packed, at, value, bits);
    return message_unpack(packed.bytes, packed.size, &good);
}

static void assert_range(Message good, Message other, uint32_t low, uint32_t high) {
    const uint32_t bits = bit_length(high);
    assert_true(accepts(good, other, low, bits) && accepts(good, other, high, bits));
    assert_false(accepts(good, other, high + 1, bits));
    assert_true(low == 0 || !accepts(good, other, low - 1, bits));
}

static Message plain_arena(void) {
    return (Message){
        MESSAGE_ARENA,
        .arena = {.rules = rules_preset(DIFFICULTY_NORMAL), .width = 40, .height = 22}};
}

TEST(a_size_mode_or_slot_out_of_range_is_refused) {
    Message others[4] = {plain_arena(), plain_arena(), plain_arena(), plain_arena()};
    others[0].arena.width++;
    others[1].arena.height++;
    others[2].arena.mode++;
    others[3].arena.packed_bytes++;
    assert_range(plain_arena(), others[0], MAP_MIN_WIDTH, MAP_MAX_SIDE);
    assert_range(plain_arena(), others[1], MAP_MIN_HEIGHT, MAP_MAX_SIDE);
    assert_range(plain_arena(), others[2], 0, MODE_COUNT - 1);
    assert_range(plain_arena(), others[3], 0, PACKED_MAP_MAX_BYTES);
    assert_range((Message){MESSAGE_WELCOME, .welcome = {5, 8}},
                 (Message){MESSAGE_WELCOME, .welcome = {5, 9}}, 6, MAX_PLAYERS);
    assert_range((Message){MESSAGE_CHAT}, (Message){MESSAGE_CHAT, .chat = {CHAT_TEAM}}, 0,
                 CHAT_SERVER);
    Message message;
    assert_false(message_unpack((const uint8_t[]){MESSAGE_KIND_COUNT}, 1, &message));
}

static uint32_t bits_of(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

TEST(every_rule_out_of_range_is_refused) {
    const OptionTable table = rules_table();
    for (const OptionSpec *spec = table.specs; spec < table.specs + table.count; spec++) {
        if (spec->type != OPTION_INT && spec->type != OPTION_FLOAT) {
            continue;
        }
        const bool is_float = spec->type == OPTION_FLOAT;
        const uint32_t low = is_float ? bits_of((float)spec->min) : (uint32_t)(int32_t)spec->min;
        const uint32_t high = is_float ? bits_of((float)spec->max) : (uint32_t)spec->max;
        Message good = plain_arena();
        Message other = plain_arena();
        memcpy((char *)&good.arena.rules + spec->offset, &high, sizeof high);
        memcpy((char *)&other.arena.rules + spec->offset, &(uint32_t){high - 1}, sizeof high);
        assert_true(accepts(good, other, low, 32));
        assert_false(accepts(good, other, is_float ? bits_of((float)spec->min - 1) : low - 1, 32));
        assert_false(accepts(good, other, high + 1, 32));
        assert_false(accepts(good, other, bits_of(NAN), 32));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_unpacks_to_itself_but_only_from_exactly_its_bytes),
        cmocka_unit_test(a_full_roster_of_the_longest_names_fits_one_message),
        cmocka_unit_test(text_is_cleaned_and_cut_as_it_is_unpacked),
        cmocka_unit_test(a_size_mode_or_slot_out_of_range_is_refused),
        cmocka_unit_test(every_rule_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
