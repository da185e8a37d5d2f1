// gauntlet.h: what upgrades are worth. Two normal bots with lives to spare fight the same waves to
// the end, so that no early defeat, which is mostly luck, decides the figures.
#pragma once

#include "tests/ai/trial.h"

// The waves hold every kind of enemy, and a boss.
enum { GAUNTLET_FIRST_WAVE = 8, GAUNTLET_LAST_WAVE = 12 };

typedef struct {
    double mean, error; // the standard error of the mean
} Estimate;

typedef struct {
    Estimate seconds;
    Estimate lives_lost; // by both, less those regained
} GauntletScore;

// With this seed and those after it.
GauntletScore gauntlet_run(Rules rules, UpgradeSet upgrades, uint64_t seed, int32_t rounds);
// Nobody falls in that, so here one of the two is frail: how long it waits to be revived, in all.
Estimate gauntlet_seconds_down(Rules rules, UpgradeSet upgrades, uint64_t seed, int32_t rounds);
