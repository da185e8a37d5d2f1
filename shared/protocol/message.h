// message.h: everything on the reliable channel.
#pragma once

#include "protocol/auth.h"
#include "protocol/ending.h"
#include "protocol/moderation.h"
#include "protocol/social.h"
#include "sim/content/rules.h"
#include "sim/motion/map.h"

typedef enum {
    // From the server.
    MESSAGE_CHALLENGE, // the server is ready for a hello
    MESSAGE_WELCOME,
    MESSAGE_FAREWELL, // words to go with the reason of the disconnect that follows
    MESSAGE_ARENA,    // starts an epoch; the map's walls follow in chunks
    MESSAGE_MAP_CHUNK,
    MESSAGE_ROSTER,
    MESSAGE_SCORES,
    MESSAGE_CHAT,
    MESSAGE_VOTE, // to newcomers, and whenever the vote changes
    MESSAGE_HONOURS,
    MESSAGE_CARD,
    MESSAGE_BALLOT,     // after its cards, and whenever it changes
    MESSAGE_MAP_OFFERS, // to a moderator who has asked
    // From the client.
    MESSAGE_HELLO,
    MESSAGE_SAY,
    MESSAGE_ROLE,
    MESSAGE_WATCH,
    MESSAGE_CALL_VOTE,
    MESSAGE_CAST_VOTE,
    MESSAGE_PICK_CARD,
    MESSAGE_READING, // the first-time hints have come on screen, or gone
    MESSAGE_ORDER,
    MESSAGE_KIND_COUNT
} MessageKind;

enum { MAP_CHUNK_BYTES = 1024, ROSTER_BATCH = 16, PACKED_MAP_MAX_BYTES = 1 << 18 };

typedef struct {
    PlayerSlot slot;
    uint32_t max_players;
    char server_name[SERVER_NAME_BYTES];
} Welcome;

typedef struct {
    uint32_t epoch;
    Mode mode;
    Rules rules;
    char map_name[MAP_NAME_BYTES];
    int32_t width, height;
    bool side_view;
    MapTheme theme;
    uint32_t packed_bytes;
    bool warms_up;
} ArenaHeader;

typedef struct {
    uint32_t size;
    uint8_t bytes[MAP_CHUNK_BYTES];
} MapChunk;

typedef struct {
    uint32_t count;
    RosterEntry entries[ROSTER_BATCH];
} RosterBatch;

typedef struct {
    char name[NAME_BYTES];
    Credentials credentials;
    bool has_password, spectate, bot;
    uint32_t color_wish;
} Hello;

typedef struct {
    MessageKind kind;
    union {
        RosterBatch roster; // the largest comes first, so that an initialiser zeroes them all
        Welcome welcome;
        char farewell[CHAT_BYTES];
        ArenaHeader arena;
        MapChunk chunk;
        Scoreboard scores;
        ChatLine chat; // MESSAGE_SAY uses its scope and text
        Hello hello;
        Role role;
        bool watch_next;
        Vote vote;
        Motion motion;
        bool votes_yes;
        Honours honours;
        Card card;
        Ballot ballot;
        uint32_t pick;
        bool is_reading;
        Order order;
        MapOfferBatch offers;
    };
} Message;

typedef struct {
    size_t size;
    uint8_t bytes[MESSAGE_MAX_BYTES];
} PackedMessage;

// The message must be valid.
PackedMessage message_pack(Message *message);
// Every value is in range and all text is clean, or it returns false.
bool message_unpack(const uint8_t *bytes, size_t size, Message *message);
