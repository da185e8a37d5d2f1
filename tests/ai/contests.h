// contests.h: whole rounds between two teams of normal bots, for the tests and the report.
#pragma once

#include "tests/ai/bot_match.h"

typedef struct {
    Mode mode;
    const char *map; // as for --map
    Rules rules;
    int32_t players;
    Fleet fleets[2]; // in the order of team_index
    uint64_t seed;
} Contest;

typedef struct {
    Outcome outcome;
    float seconds;
    uint32_t scores[2], limit;
    uint32_t kills, captures; // by players; one who helps to take a zone has a capture
    uint32_t flags_taken, flags_returned, zones_taken;
    float plane_share, players_in_view; // of the vehicles in play, and the mean round each
} ContestResult;

// The rules must have a time limit.
ContestResult contest_play(const Contest *contest);

typedef struct {
    Rules rules;
    uint64_t seed;
    int32_t rounds;   // for each figure of sides and fleets
    const char *only; // a mode's or a map's name, or "" for all
} Survey;

// False if `only` leaves nothing to play.
bool contests_exist(const Survey *survey);
// How long rounds last, how often each side wins, and which fleets win.
void contests_report_rounds(const Survey *survey);
void contests_report_sides(const Survey *survey);
void contests_report_fleets(const Survey *survey);
