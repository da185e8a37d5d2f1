// social.h: who is here, how they are doing and what they say.
#pragma once

#include "protocol/protocol.h"
#include "sim/content/mode_spec.h"

// A colour is a number below PLAYER_COLORS. A wish for one is that number plus one, or ANY_COLOR.
enum { PLAYER_COLORS = 12, ANY_COLOR = 0 };

typedef struct {
    PlayerSlot slot;
    bool present, bot, spectator;
    uint8_t color;
    bool muted, moderator, server_bot; // only moderators are told these three, and the id
    uint32_t id;
    Team team;
    char name[NAME_BYTES];
} RosterEntry;

enum { SCOREBOARD_ROWS = 20 };

typedef struct {
    PlayerSlot slot;
    uint32_t score, deaths, ping_ms;
    uint32_t captures; // of flags or zones
} ScoreRow;

// The top of the table, and the reader's own place in it.
typedef struct {
    uint32_t players, spectators;
    uint32_t own_rank; // from 1; 0 for a spectator
    ScoreRow own;
    uint32_t row_count;
    ScoreRow rows[SCOREBOARD_ROWS];
} Scoreboard;

typedef enum { CHAT_ALL, CHAT_TEAM, CHAT_SERVER, CHAT_SCOPE_COUNT } ChatScope;

typedef struct {
    ChatScope scope;
    PlayerSlot speaker; // NO_INDEX for the server
    char name[NAME_BYTES];
    char text[CHAT_BYTES];
} ChatLine;

typedef enum { MOTION_MAP, MOTION_MODE, MOTION_KICK, MOTION_KIND_COUNT } MotionKind;

// What a vote is on.
typedef struct {
    MotionKind kind;
    Mode mode;                // to play; for a map, the server chooses it
    char subject[NAME_BYTES]; // the name of the map, or of the player to kick
} Motion;

typedef enum { ANSWER_NONE, ANSWER_YES, ANSWER_NO, ANSWER_COUNT } VoteAnswer;

// A motion needs a majority of the voters, and of their addresses.
typedef struct {
    uint32_t yes, no, voters;
    uint32_t yes_addresses, addresses;
} Tally;

enum { VOTE_LASTS_MS = 30000 };

// While no vote is open, the rest is zero.
typedef struct {
    bool is_open;
    Motion motion;
    char caller[NAME_BYTES];
    Tally tally;
    uint32_t left_ms;
    VoteAnswer own_answer;
} Vote;

// What a player asks to be.
typedef enum { ROLE_PLAYER, ROLE_BLUE, ROLE_RED, ROLE_SPECTATOR, ROLE_COUNT } Role;
