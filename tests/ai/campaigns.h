// campaigns.h: many seeded rounds of co-op, summed up, for the tests and the report.
#pragma once

#include "tests/ai/trial.h"

typedef struct {
    int32_t wins;
    float mean_wave; // the last that was reached
    float mean_seconds;
} Campaigns;

// On `frontier`, until the round ends.
Trial campaigns_trial(Rules rules, BotSkill skill, int32_t bots);
// With the trial's seed, and those after it.
Campaigns campaigns_play(Trial trial, int32_t rounds);
