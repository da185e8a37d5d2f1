// round_record.h: how a round ended, and what everyone did in it. It holds no pointers, so a copy
// can go to another thread.
#pragma once

#include "protocol/auth.h"
#include "sim/world/world.h"

typedef struct {
    char name[NAME_BYTES];
    PlayerKey key;
    bool has_key; // the server's own bots have none
    bool bot;
    bool left; // or became a spectator, before the end
    Team team;
    uint32_t score, kills, deaths, captures, shots, hits;
} PlayerResult;

typedef struct {
    int64_t began_us;
    uint32_t played_ticks; // pauses aside
    Mode mode;
    char map[MAP_NAME_BYTES];
    Outcome outcome;
    char winner[NAME_BYTES]; // with OUTCOME_PLAYER_WINS
    uint32_t blue_score, red_score;
    uint64_t kills_by_weapon[WEAPON_COUNT];
    uint32_t unlisted_leavers; // for whom there was no room
    uint32_t player_count;
    PlayerResult players[];
} RoundRecord;

static inline size_t round_record_bytes(uint32_t player_count) {
    return sizeof(RoundRecord) + player_count * sizeof(PlayerResult);
}
