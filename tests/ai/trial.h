// trial.h: plays whole matches and measures how the bots behaved, for the tests and the report.
#pragma once

#include "tests/ai/bot_match.h"

enum { SKILL_COUNT = SKILL_HARD + 1 };

typedef struct {
    Mode mode;
    const char *map; // as for --map
    Rules rules;
    int32_t bots[SKILL_COUNT]; // how many of each skill
    int32_t idlers;
    bool hold_fire;
    UpgradeSet upgrades; // that every player starts with
    int32_t seconds;     // unless the round ends first
    uint64_t seed;
} Trial;

typedef struct {
    float seconds;
    MatchStatus status; // at the end
    uint32_t kills_by_weapon[WEAPON_COUNT], kills_by_skill[SKILL_COUNT];
    uint32_t hits_taken, missiles_shot_down, pickups, revives, bosses_beaten;
    float longest_stuck_s; // that a living bot stayed within two tiles of one spot
    Vec2 stuck_at;

    // Means over the bots' living time.
    float firing_share;
    float turns_per_s;      // of the stick, by 20 degrees or more
    float aim_shakes_per_s; // times that a quickly turning aim reversed from one tick to the next
    float players_in_view;  // over the last third of the match
    uint64_t world_hash;
} Findings;

// The default rules, with no score or time limit.
Rules trial_rules(Difficulty difficulty);
BotMatch *trial_start(const Trial *trial);
Findings trial_play(const Trial *trial);
