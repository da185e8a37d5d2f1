#include "protocol/message.h"

#include <assert.h>
#include <string.h>

#include "protocol/user_text.h"

static PlayerSlot serialize_slot(BitStream *stream, PlayerSlot slot) {
    const uint32_t shifted = stream_varuint(stream, (uint16_t)(slot + 1), 4);
    stream_require(stream, shifted <= MAX_PLAYERS);
    return (PlayerSlot)(shifted - 1);
}

static void serialize_rule(BitStream *stream, const OptionSpec *spec, void *field) {
    if (spec->type == OPTION_BOOL) {
        *(bool *)field = stream_bool(stream, *(bool *)field);
        return;
    }
    union {
        uint32_t bits;
        int32_t whole;
        float real;
    } value;
    memcpy(&value, field, sizeof value);
    value.bits = stream_bits(stream, value.bits, 32);
    memcpy(field, &value, sizeof value);
    if (spec->type == OPTION_FLOAT) {
        stream_require(stream, value.real >= (float)spec->min && value.real <= (float)spec->max);
    } else if (spec->type == OPTION_INT) {
        stream_require(stream, value.whole >= spec->min && value.whole <= spec->max);
    } else {
        uint32_t choices = 0;
        while (spec->choices[choices] != NULL) {
            choices++;
        }
        stream_require(stream, value.bits < choices);
    }
}

static void serialize_arena(BitStream *stream, ArenaHeader *arena) {
    arena->epoch = stream_bits(stream, arena->epoch, 32);
    arena->mode = (Mode)stream_uint(stream, arena->mode, MODE_COUNT - 1);
    const OptionTable table = rules_table();
    for (size_t i = 0; i < table.count; i++) {
        serialize_rule(stream, &table.specs[i], (char *)&arena->rules + table.specs[i].offset);
    }
    user_text_serialize(stream, arena->map_name, sizeof arena->map_name, MAP_NAME_BYTES);
    arena->width = (int32_t)stream_uint(stream, (uint32_t)arena->width, MAP_MAX_SIDE);
    arena->height = (int32_t)stream_uint(stream, (uint32_t)arena->height, MAP_MAX_SIDE);
    arena->side_view = stream_bool(stream, arena->side_view);
    arena->theme = (MapTheme)stream_uint(stream, arena->theme, THEME_COUNT - 1);
    arena->packed_bytes = stream_uint(stream, arena->packed_bytes, PACKED_MAP_MAX_BYTES);
    arena->warms_up = stream_bool(stream, arena->warms_up);
    stream_require(stream, arena->width >= MAP_MIN_WIDTH && arena->height >= MAP_MIN_HEIGHT);
}

static void serialize_roster(BitStream *stream, RosterBatch *roster) {
    roster->count = stream_uint(stream, roster->count, ROSTER_BATCH);
    for (uint32_t i = 0; i < roster->count; i++) {
        RosterEntry *entry = &roster->entries[i];
        entry->slot = serialize_slot(stream, entry->slot);
        entry->present = stream_bool(stream, entry->present);
        if (entry->present) {
            entry->bot = stream_bool(stream, entry->bot);
            entry->spectator = stream_bool(stream, entry->spectator);
            entry->color = (uint8_t)stream_uint(stream, entry->color, PLAYER_COLORS - 1);
            entry->team = (Team)stream_uint(stream, entry->team, TEAM_RED);
            user_text_serialize(stream, entry->name, sizeof entry->name, NAME_BYTES);
        }
        if (entry->present && stream_bool(stream, entry->id != 0)) {
            entry->id = stream_bits(stream, entry->id, 32);
            entry->muted = stream_bool(stream, entry->muted);
            entry->moderator = stream_bool(stream, entry->moderator);
            entry->server_bot = stream_bool(stream, entry->server_bot);
            stream_require(stream, entry->id != 0);
        }
    }
}

static void serialize_row(BitStream *stream, ScoreRow *row) {
    row->slot = serialize_slot(stream, row->slot);
    row->score = stream_varuint(stream, row->score, 3);
    row->deaths = stream_varuint(stream, row->deaths, 3);
    row->ping_ms = stream_varuint(stream, row->ping_ms, 5);
    row->captures = stream_varuint(stream, row->captures, 1);
}

static void serialize_scores(BitStream *stream, Scoreboard *scores) {
    scores->players = stream_uint(stream, scores->players, MAX_PLAYERS);
    scores->spectators = stream_uint(stream, scores->spectators, MAX_PLAYERS);
    scores->own_rank = stream_uint(stream, scores->own_rank, MAX_PLAYERS);
    serialize_row(stream, &scores->own);
    scores->row_count = stream_uint(stream, scores->row_count, SCOREBOARD_ROWS);
    for (uint32_t i = 0; i < scores->row_count; i++) {
        serialize_row(stream, &scores->rows[i]);
    }
}

static void serialize_chat(BitStream *stream, ChatLine *line, bool from_server) {
    line->scope =
        (ChatScope)stream_uint(stream, line->scope, from_server ? CHAT_SERVER : CHAT_TEAM);
    if (from_server) {
        line->speaker = serialize_slot(stream, line->speaker);
        user_text_serialize(stream, line->name, sizeof line->name, NAME_BYTES);
    }
    user_text_serialize(stream, line->text, sizeof line->text,
                        from_server ? CHAT_BYTES : CHAT_MAX_CHARACTERS);
}

static void serialize_motion(BitStream *stream, Motion *motion) {
    motion->kind = (MotionKind)stream_uint(stream, motion->kind, MOTION_KIND_COUNT - 1);
    motion->mode = (Mode)stream_uint(stream, motion->mode, MODE_COUNT - 1);
    user_text_serialize(stream, motion->subject, sizeof motion->subject, NAME_BYTES);
}

static void serialize_vote(BitStream *stream, Vote *vote) {
    vote->is_open = stream_bool(stream, vote->is_open);
    if (!vote->is_open) {
        return;
    }
    serialize_motion(stream, &vote->motion);
    user_text_serialize(stream, vote->caller, sizeof vote->caller, NAME_BYTES);
    Tally *tally = &vote->tally;
    tally->yes = stream_uint(stream, tally->yes, MAX_PLAYERS);
    tally->no = stream_uint(stream, tally->no, MAX_PLAYERS);
    tally->voters = stream_uint(stream, tally->voters, MAX_PLAYERS);
    tally->yes_addresses = stream_uint(stream, tally->yes_addresses, MAX_PLAYERS);
    tally->addresses = stream_uint(stream, tally->addresses, MAX_PLAYERS);
    vote->left_ms = stream_uint(stream, vote->left_ms, VOTE_LASTS_MS);
    vote->own_answer = (VoteAnswer)stream_uint(stream, vote->own_answer, ANSWER_COUNT - 1);
}

static void serialize_welcome(BitStream *stream, Welcome *welcome) {
    welcome->slot = serialize_slot(stream, welcome->slot);
    welcome->max_players = stream_uint(stream, welcome->max_players, MAX_PLAYERS);
    stream_require(stream, welcome->slot < welcome->max_players);
    user_text_serialize(stream, welcome->server_name, sizeof welcome->server_name,
                        SERVER_NAME_MAX_CHARACTERS);
}

static void serialize_hello(BitStream *stream, Hello *hello) {
    user_text_serialize(stream, hello->name, sizeof hello->name, NAME_MAX_CHARACTERS);
    stream_bytes(stream, &hello->credentials, sizeof hello->credentials);
    hello->has_password = stream_bool(stream, hello->has_password);
    hello->spectate = stream_bool(stream, hello->spectate);
    hello->bot = stream_bool(stream, hello->bot);
    hello->color_wish = stream_uint(stream, hello->color_wish, PLAYER_COLORS);
}

static void serialize(BitStream *stream, Message *message) {
    message->kind = (MessageKind)stream_uint(stream, message->kind, MESSAGE_KIND_COUNT - 1);
    switch (message->kind) {
    case MESSAGE_CHALLENGE:
        break;
    case MESSAGE_WELCOME:
        serialize_welcome(stream, &message->welcome);
        break;
    case MESSAGE_FAREWELL:
        user_text_serialize(stream, message->farewell, sizeof message->farewell,
                            CHAT_MAX_CHARACTERS);
        break;
    case MESSAGE_ARENA:
        serialize_arena(stream, &message->arena);
        break;
    case MESSAGE_MAP_CHUNK:
        message->chunk.size = stream_uint(stream, message->chunk.size, MAP_CHUNK_BYTES);
        stream_bytes(stream, message->chunk.bytes, message->chunk.size);
        break;
    case MESSAGE_ROSTER:
        serialize_roster(stream, &message->roster);
        break;
    case MESSAGE_SCORES:
        serialize_scores(stream, &message->scores);
        break;
    case MESSAGE_CHAT:
    case MESSAGE_SAY:
        serialize_chat(stream, &message->chat, message->kind == MESSAGE_CHAT);
        break;
    case MESSAGE_VOTE:
        serialize_vote(stream, &message->vote);
        break;
    case MESSAGE_CALL_VOTE:
        serialize_motion(stream, &message->motion);
        break;
    case MESSAGE_CAST_VOTE:
        message->votes_yes = stream_bool(stream, message->votes_yes);
        break;
    case MESSAGE_HONOURS:
        honours_serialize(stream, &message->honours);
        break;
    case MESSAGE_CARD:
        card_serialize(stream, &message->card);
        break;
    case MESSAGE_BALLOT:
        ballot_serialize(stream, &message->ballot);
        break;
    case MESSAGE_PICK_CARD:
        message->pick = stream_uint(stream, message->pick, BALLOT_CARDS - 1);
        break;
    case MESSAGE_READING:
        message->is_reading = stream_bool(stream, message->is_reading);
        break;
    case MESSAGE_ORDER:
        order_serialize(stream, &message->order);
        break;
    case MESSAGE_MAP_OFFERS:
        map_offers_serialize(stream, &message->offers);
        break;
    case MESSAGE_HELLO:
        serialize_hello(stream, &message->hello);
        break;
    case MESSAGE_ROLE:
        message->role = (Role)stream_uint(stream, message->role, ROLE_COUNT - 1);
        break;
    default:
        message->watch_next = stream_bool(stream, message->watch_next);
        break;
    }
}

PackedMessage message_pack(Message *message) {
    PackedMessage packed;
    BitStream stream = stream_writer(packed.bytes, sizeof packed.bytes);
    serialize(&stream, message);
    packed.size = stream_finish(&stream);
    assert(packed.size > 0);
    return packed;
}

bool message_unpack(const uint8_t *bytes, size_t size, Message *message) {
    memset(message, 0, sizeof *message);
    BitStream stream = stream_reader(bytes, size);
    serialize(&stream, message);
    return stream_finish(&stream) > 0;
}
