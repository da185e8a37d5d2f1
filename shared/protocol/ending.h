// ending.h: what is shown with a round's results: its honours, and the ballot on the next round.
#pragma once

#include "protocol/map_sketch.h"
#include "protocol/protocol.h"
#include "sim/content/mode_spec.h"

// With what each counts.
typedef enum {
    AWARD_BANK_SHOT, // bounces
    AWARD_REVIVES,   // revives
    AWARD_STREAK,    // kills in one life
    AWARD_AIM,       // hits in a hundred shots
    AWARD_COUNT
} Award;

// It carries the name, since the player may leave while it is on screen.
typedef struct {
    uint32_t amount; // 0 if it goes to nobody; the rest is then zero
    PlayerSlot slot;
    char name[NAME_BYTES];
} Honour;

enum { HONOURS_WINNERS = 4 };

typedef struct {
    Honour awards[AWARD_COUNT];
    Honour winners[HONOURS_WINNERS]; // of the most rounds this evening, best first
    // The reader's own.
    Honour nemesis;
    uint32_t own_wins, own_streak;
} Honours;

enum { BALLOT_CARDS = 3, NO_CARD = BALLOT_CARDS };

// A round that could come next.
typedef struct {
    uint32_t place; // on the ballot
    Mode mode;
    char map[MAP_NAME_BYTES];
    MapSketch sketch; // none for a map that is not made yet
} Card;

typedef struct {
    uint32_t card_count; // 0 with no ballot
    uint32_t picks[BALLOT_CARDS];
    uint32_t leader;   // the card that would be played now
    uint32_t own_pick; // or NO_CARD
} Ballot;

// All of it, as a client holds it. Zeroed until the results.
typedef struct {
    bool has_honours;
    Honours honours;
    Ballot ballot;
    Card cards[BALLOT_CARDS];
} Ending;

void honours_serialize(BitStream *stream, Honours *honours);
void card_serialize(BitStream *stream, Card *card);
void ballot_serialize(BitStream *stream, Ballot *ballot);
