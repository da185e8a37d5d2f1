#include "client/core/session.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/core/moderation.h"
#include "platform/clock.h"

void session_end_epoch(Client *client) {
    arena_destroy(&client->arena);
    free(client->download.bytes);
    client->download = (PackedMap){0};
    client->downloaded_bytes = 0;
    client->is_loaded = false;
    history_clear(&client->history);
    for (size_t use = 0; use < COUNT_OF(client->composers); use++) {
        scene_composer_destroy(client->composers[use]);
        client->composers[use] = NULL;
    }
    client->events.count = 0;
    client->report.is_known = false;
    client->predictor.has_started = false;
    client->chase_log.count = 0;
}

static bool answer_challenge(Client *client) {
    if (client->was_challenged) {
        return false;
    }
    client->was_challenged = true;
    PasswordKey own_key = {0};
    PasswordKey *key = client->shared_password_key != NULL ? client->shared_password_key : &own_key;
    auth_stretch_password(key, client->password, &client->transport->server_key);
    client->hello.credentials = auth_answer(&client->identity, &client->handshake, key);
    client_send(client, &(Message){.kind = MESSAGE_HELLO, .hello = client->hello});
    return true;
}

static bool take_welcome(Client *client, const Welcome *welcome) {
    if (!client->was_challenged || client->roster != NULL) {
        return false;
    }
    client->welcome = *welcome;
    client->roster = memory_alloc(welcome->max_players, sizeof *client->roster);
    return true;
}

static void start_epoch(Client *client, const ArenaHeader *header) {
    session_end_epoch(client);
    Map map = map_create(header->map_name, header->width, header->height);
    map.side_view = header->side_view;
    map.theme = header->theme;
    client->epoch = header->epoch;
    client->warms_up = header->warms_up;
    client->ending = (Ending){0};
    client->arena = arena_create(header->mode, &header->rules, map);
    client->download = (PackedMap){memory_alloc(header->packed_bytes, 1), header->packed_bytes};
}

static bool take_chunk(Client *client, const MapChunk *chunk) {
    if (client->download.bytes == NULL ||
        chunk->size > client->download.size - client->downloaded_bytes) {
        return false;
    }
    memcpy(client->download.bytes + client->downloaded_bytes, chunk->bytes, chunk->size);
    client->downloaded_bytes += chunk->size;
    if (client->downloaded_bytes < client->download.size) {
        return true;
    }
    client->is_loaded = packed_map_open(client->download, &client->arena.map);
    free(client->download.bytes);
    client->download = (PackedMap){0};
    return client->is_loaded;
}

static bool take_roster(Client *client, const RosterBatch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        if (batch->entries[i].slot >= client->welcome.max_players) {
            return false;
        }
        moderation_follow_roster(client, &batch->entries[i]);
        client->roster[batch->entries[i].slot] = batch->entries[i];
    }
    return true;
}

static bool take_update(Client *client, const Message *message) {
    switch (message->kind) {
    case MESSAGE_ARENA:
        start_epoch(client, &message->arena);
        return true;
    case MESSAGE_MAP_CHUNK:
        return take_chunk(client, &message->chunk);
    case MESSAGE_ROSTER:
        return take_roster(client, &message->roster);
    case MESSAGE_SCORES:
        client->scoreboard = message->scores;
        return true;
    case MESSAGE_VOTE:
        client->vote = message->vote;
        client->vote_ends_us = client->now_us + (int64_t)message->vote.left_ms * US_PER_MS;
        return true;
    case MESSAGE_HONOURS:
        client->ending.has_honours = true;
        client->ending.honours = message->honours;
        return true;
    case MESSAGE_CARD:
        client->ending.cards[message->card.place] = message->card;
        return true;
    case MESSAGE_BALLOT:
        client->ending.ballot = message->ballot;
        return true;
    case MESSAGE_MAP_OFFERS:
        moderation_take_offers(client, &message->offers);
        return true;
    case MESSAGE_CHAT:
        client->chat_first += client->chat_end - client->chat_first == CHAT_INBOX_SIZE;
        client->chat[client->chat_end++ % CHAT_INBOX_SIZE] = message->chat;
        return true;
    default:
        return false;
    }
}

bool session_receive(Client *client, const uint8_t *bytes, size_t size) {
    Message message;
    if (!message_unpack(bytes, size, &message)) {
        return false;
    }
    switch (message.kind) {
    case MESSAGE_CHALLENGE:
        return answer_challenge(client);
    case MESSAGE_WELCOME:
        return take_welcome(client, &message.welcome);
    case MESSAGE_FAREWELL:
        text_copy(client->farewell, sizeof client->farewell, message.farewell);
        return true;
    default:
        return client->roster != NULL && take_update(client, &message);
    }
}

const char *client_server_name(const Client *client) {
    return client->welcome.server_name;
}

Fingerprint client_server_fingerprint(const Client *client) {
    const ServerKey *key = &client->transport->server_key;
    return memcmp(key, &(ServerKey){0}, sizeof *key) != 0 ? fingerprint_of(key) : (Fingerprint){0};
}

PlayerSlot client_slot(const Client *client) {
    return client->welcome.slot;
}

const RosterEntry *client_player(const Client *client, PlayerSlot slot) {
    return slot < client->welcome.max_players && client->roster[slot].present
               ? &client->roster[slot]
               : NULL;
}

const Scoreboard *client_scoreboard(const Client *client) {
    return &client->scoreboard;
}

bool client_poll_chat(Client *client, ChatLine *line) {
    if (client->chat_first == client->chat_end) {
        return false;
    }
    *line = client->chat[client->chat_first++ % CHAT_INBOX_SIZE];
    return true;
}

Vote client_vote(const Client *client) {
    Vote vote = client->vote;
    const int64_t left_us = client->vote_ends_us - client->now_us;
    vote.left_ms = left_us > 0 ? (uint32_t)(left_us / US_PER_MS) : 0;
    return vote;
}

static void request(Client *client, Message *message) {
    if (client->roster != NULL) {
        client_send(client, message);
    }
}

void client_say(Client *client, ChatScope scope, const char *text) {
    Message message = {.kind = MESSAGE_SAY,
                       .chat = {.scope = scope == CHAT_TEAM ? CHAT_TEAM : CHAT_ALL}};
    text_clean(message.chat.text, sizeof message.chat.text, text, CHAT_MAX_CHARACTERS);
    request(client, &message);
}

void client_call_vote(Client *client, MotionKind kind, const char *name) {
    Message message = {.kind = MESSAGE_CALL_VOTE, .motion = {.kind = kind}};
    text_copy(message.motion.subject, sizeof message.motion.subject, name);
    request(client, &message);
}

void client_call_mode_vote(Client *client, Mode mode) {
    request(client,
            &(Message){.kind = MESSAGE_CALL_VOTE, .motion = {.kind = MOTION_MODE, .mode = mode}});
}

void client_cast_vote(Client *client, bool yes) {
    request(client, &(Message){.kind = MESSAGE_CAST_VOTE, .votes_yes = yes});
}

bool client_is_warming_up(const Client *client) {
    return client->warms_up;
}

const Ending *client_ending(const Client *client) {
    return &client->ending;
}

void client_pick_card(Client *client, uint32_t place) {
    Ballot *ballot = &client->ending.ballot;
    if (place < ballot->card_count && place != ballot->own_pick) {
        ballot->own_pick = place;
        request(client, &(Message){.kind = MESSAGE_PICK_CARD, .pick = place});
    }
}

void client_set_reading(Client *client, bool is_reading) {
    if (is_reading != client->is_reading && client->roster != NULL) {
        client->is_reading = is_reading;
        request(client, &(Message){.kind = MESSAGE_READING, .is_reading = is_reading});
    }
}

void client_request_role(Client *client, Role role) {
    request(client, &(Message){.kind = MESSAGE_ROLE, .role = role});
}

void client_watch_another(Client *client, int32_t step) {
    request(client, &(Message){.kind = MESSAGE_WATCH, .watch_next = step > 0});
}
