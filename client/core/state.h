// state.h: what a Client holds. Only client/core and its tests include this.
#pragma once

#include "client/core/event_inbox.h"
#include "client/core/picture.h"
#include "net/message.h"
#include "net/packed_map.h"

enum { CHAT_INBOX_SIZE = 16 };

struct Client {
    Transport *transport;
    Meter meter;
    int64_t now_us, created_us, last_snapshot_us;
    ClientStats stats;

    // The join.
    Hello hello;
    Identity identity;
    char password[PASSWORD_BYTES];
    bool was_challenged, is_closed;
    Reason close_reason;
    char farewell[CHAT_BYTES];
    char close_sentence[CHAT_BYTES + 128];

    // The others.
    Welcome welcome;
    RosterEntry *roster; // by slot; NULL until welcomed
    Scoreboard scoreboard;
    uint32_t chat_first, chat_end;
    ChatLine chat[CHAT_INBOX_SIZE];

    // The epoch.
    uint32_t epoch;
    Arena arena;
    PackedMap download;
    uint32_t downloaded_bytes;
    bool is_loaded;
    History history;
    int32_t stale_in_a_row;
    Picture *pictures[2]; // by SceneUse, made when first asked for
    EventInbox events;
    OwnStatus last_own;

    // The inputs.
    uint32_t input_sequence;
    int64_t last_input_us;
    Tick last_sent_tick;
    InputReport report;
    Timing timing;
    Predictor predictor;
    ChaseLog chase_log;
};

void client_send(Client *client, Message *message);
