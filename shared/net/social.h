// social.h: who is here, how they are doing and what they say.
#pragma once

#include "net/protocol.h"
#include "sim/content/kinds.h"

typedef struct {
    PlayerSlot slot;
    bool present, bot, spectator;
    Team team;
    char name[NAME_BYTES];
} RosterEntry;

enum { SCOREBOARD_ROWS = 20 };

typedef struct {
    PlayerSlot slot;
    uint32_t score, deaths, ping_ms;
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

// Votes are chat. The client shows its Yes and No buttons between server lines with these words.
#define VOTE_BEGINS_WORDS " calls a vote to "
#define VOTE_ENDS_WORDS "The vote to "

// What a player asks to be.
typedef enum { ROLE_PLAYER, ROLE_BLUE, ROLE_RED, ROLE_SPECTATOR, ROLE_COUNT } Role;
