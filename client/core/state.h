// state.h: what a Client holds. Only client/core and its tests include this.
#pragma once

#include "client/core/event_inbox.h"
#include "client/core/scene_composer.h"
#include "client/core/sequence_window.h"
#include "protocol/message.h"
#include "protocol/packed_map.h"

enum { CHAT_INBOX_SIZE = 16 };

typedef struct Moderation Moderation;

// What every update touches comes first, since a load tester holds thousands of these.
struct Client {
    Transport *transport;
    MeasureSink meter;
    int64_t now_us, created_us, last_snapshot_us;
    ClientStats stats;
    bool is_closed, is_loaded;
    bool has_sent_inputs; // in this epoch
    int32_t stale_in_a_row;
    RosterEntry *roster; // by slot; NULL until welcomed
    uint32_t epoch;
    OwnStatus last_own;
    SceneComposer *composers[2]; // by SceneUse, made when first asked for

    uint32_t input_sequence;
    int32_t delayed_acks;     // in a row
    uint32_t packets_in_step; // in a row: each left as a snapshot came, and none came between
    int64_t last_input_us;
    Tick last_sent_tick;
    InputReport report;
    Tick first_input_tick;
    uint32_t used_inputs; // as the newest snapshot gave it
    Vec2 confirmed_position;
    SequenceWindow snapshot_arrivals;
    History history;
    Timing timing;
    Predictor predictor;
    Arena arena;
    EventInbox events;
    ChaseLog chase_log;

    // The join.
    Hello hello;
    Identity identity;
    char password[PASSWORD_BYTES];
    PasswordKey *shared_password_key; // may be NULL
    HandshakeHash handshake;
    bool was_challenged;
    Welcome welcome;
    PackedMap download;
    uint32_t downloaded_bytes;
    Reason close_reason;
    char farewell[CHAT_BYTES];
    char close_sentence[CHAT_BYTES + 128];

    Scoreboard scoreboard;
    Vote vote;
    int64_t vote_ends_us;
    bool warms_up, is_reading;
    Ending ending;
    Moderation *moderation; // NULL until a moderator needs it
    uint32_t chat_first, chat_end;
    ChatLine chat[CHAT_INBOX_SIZE];
};

void client_send(Client *client, Message *message);
