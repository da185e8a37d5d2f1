#include "tests/ai/gauntlet.h"

#include "sim/world/state.h"
#include "tests/ai/campaigns.h"

enum { BOTS = 2, LIVES = 250, STARTING_LIVES = 200 }; // there is always room to regain one
enum { FRAIL_LIVES = 2 };

typedef struct {
    double sum, squares;
} Samples;

static void add_sample(Samples *samples, double value) {
    samples->sum += value;
    samples->squares += value * value;
}

static Estimate estimate(Samples samples, int32_t count) {
    const double mean = samples.sum / count;
    const double variance = fmax(samples.squares / count - mean * mean, 0);
    return (Estimate){mean, sqrt(variance / max_int(count - 1, 1))};
}

static Trial gauntlet_trial(Rules rules, UpgradeSet upgrades, uint64_t seed) {
    rules.start_wave = GAUNTLET_FIRST_WAVE;
    rules.final_wave = GAUNTLET_LAST_WAVE;
    rules.upgrade_waves = 0;
    rules.wave_pause_s = 0;
    rules.pickup_chance = 0;
    Trial trial = campaigns_trial(rules, SKILL_NORMAL, BOTS);
    trial.upgrades = upgrades;
    trial.seed = seed;
    return trial;
}

static BotMatch *start_first_wave(const Trial *trial) {
    BotMatch *match = trial_start(trial);
    while (world_status(match->world)->wave == 0) {
        bot_match_step(match);
    }
    return match;
}

static bool is_running(const BotMatch *match, const Trial *trial, int32_t ticks) {
    return world_status(match->world)->phase == PHASE_PLAYING &&
           ticks < trial->seconds * TICKS_PER_S;
}

static void play(const Trial *trial, Samples *seconds, Samples *lives_lost) {
    BotMatch *match = start_first_wave(trial);
    for (int32_t slot = 0; slot < BOTS; slot++) {
        match->world->bodies[slot].health = STARTING_LIVES;
    }
    int32_t ticks = 0;
    for (; is_running(match, trial, ticks); ticks++) {
        bot_match_step(match);
    }
    int32_t lost = 0;
    for (int32_t slot = 0; slot < BOTS; slot++) {
        lost += STARTING_LIVES - match->world->bodies[slot].health;
    }
    add_sample(seconds, (double)ticks / TICKS_PER_S);
    add_sample(lives_lost, lost);
    bot_match_destroy(match);
}

GauntletScore gauntlet_run(Rules rules, UpgradeSet upgrades, uint64_t seed, int32_t rounds) {
    rules.plane_lives = LIVES;
    Trial trial = gauntlet_trial(rules, upgrades, seed);
    Samples seconds = {0};
    Samples lives_lost = {0};
    for (int32_t round = 0; round < rounds; round++, trial.seed++) {
        play(&trial, &seconds, &lives_lost);
    }
    return (GauntletScore){estimate(seconds, rounds), estimate(lives_lost, rounds)};
}

Estimate gauntlet_seconds_down(Rules rules, UpgradeSet upgrades, uint64_t seed, int32_t rounds) {
    enum { RESCUER, PATIENT };
    rules.plane_lives = FRAIL_LIVES;
    Trial trial = gauntlet_trial(rules, upgrades, seed);
    Samples seconds = {0};
    for (int32_t round = 0; round < rounds; round++, trial.seed++) {
        BotMatch *match = start_first_wave(&trial);
        match->world->bodies[RESCUER].health = STARTING_LIVES;
        int32_t down_ticks = 0;
        for (int32_t ticks = 0; is_running(match, &trial, ticks); ticks++) {
            bot_match_step(match);
            down_ticks += world_vehicle(match->world, PATIENT) == NULL;
        }
        add_sample(&seconds, (double)down_ticks / TICKS_PER_S);
        bot_match_destroy(match);
    }
    return estimate(seconds, rounds);
}
