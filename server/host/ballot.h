// ballot.h: counts one vote. An address has one voice, however many players share it.
#pragma once

#include "sim/content/kinds.h"

typedef struct {
    uint32_t host;
    bool yes;
} Voice;

// Zeroed is empty.
typedef struct {
    uint32_t count;
    Voice voices[MAX_PLAYERS];
} Ballot;

// False if the address has already voted.
bool ballot_cast(Ballot *ballot, uint32_t host, bool yes);

typedef struct {
    uint32_t host;
    bool is_playing;
} Voter;

// The electorate is every address with someone playing, and those of spectators who have voted.
typedef struct {
    uint32_t yes, no, electorate;
} Tally;

// `present` has one for each person connected, and gets sorted. Those who have left do not count.
Tally ballot_tally(const Ballot *ballot, Voter *present, uint32_t count);
