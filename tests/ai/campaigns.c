#include "tests/ai/campaigns.h"

enum { LONGEST_ROUND_S = 1800 };

Trial campaigns_trial(Rules rules, BotSkill skill, int32_t bots) {
    Trial trial = {.mode = MODE_COOP,
                   .map = "frontier",
                   .rules = rules,
                   .seconds = LONGEST_ROUND_S,
                   .seed = 1};
    trial.bots[skill] = bots;
    return trial;
}

Campaigns campaigns_play(Trial trial, int32_t rounds) {
    Campaigns sum = {0};
    for (int32_t round = 0; round < rounds; round++, trial.seed++) {
        const Findings findings = trial_play(&trial);
        sum.wins += findings.status.outcome == OUTCOME_VICTORY;
        sum.mean_wave += (float)findings.status.wave / (float)rounds;
        sum.mean_seconds += findings.seconds / (float)rounds;
    }
    return sum;
}
