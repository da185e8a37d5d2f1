// sortie-balance: plays simulated matches and prints the figures in docs/bots.md.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "server/maps/catalog.h"
#include "tests/ai/trial.h"

enum { COOP_ROUNDS = 20, LONGEST_ROUND_S = 1200 };

static int compare_floats(const void *a, const void *b) {
    const float first = *(const float *)a;
    const float second = *(const float *)b;
    return (first > second) - (first < second);
}

static void print_coop_row(const char *who, Trial trial) {
    float waves[COOP_ROUNDS];
    float seconds[COOP_ROUNDS];
    int32_t reached_third = 0;
    int32_t wins = 0;
    for (int32_t round = 0; round < COOP_ROUNDS; round++) {
        trial.seed = (uint64_t)round + 1;
        const Findings findings = trial_play(&trial);
        waves[round] = (float)findings.status.wave;
        seconds[round] = findings.seconds;
        reached_third += findings.status.wave >= 3;
        wins += findings.status.outcome == OUTCOME_VICTORY;
    }
    qsort(waves, COOP_ROUNDS, sizeof waves[0], compare_floats);
    qsort(seconds, COOP_ROUNDS, sizeof seconds[0], compare_floats);
    printf("| %s | %.0f / %.0f / %.0f | %.0f / %.0f | %d | %d |\n", who, (double)waves[0],
           (double)waves[COOP_ROUNDS / 2], (double)waves[COOP_ROUNDS - 1], (double)seconds[0],
           (double)seconds[COOP_ROUNDS / 2], reached_third, wins);
}

static void report_coop(void) {
    printf("| Players | Last wave: least / median / most | Seconds: least / median "
           "| Of %d, reached wave 3 | Won |\n| --- | --- | --- | --- | --- |\n",
           COOP_ROUNDS);
    const Trial base = {.mode = MODE_COOP,
                        .map = "frontier",
                        .rules = trial_rules(DIFFICULTY_NORMAL),
                        .seconds = LONGEST_ROUND_S};
    Trial idle = base;
    idle.idlers = 1;
    print_coop_row("1 who does nothing", idle);
    for (int32_t count = 1; count <= 4; count += 3) {
        for (int32_t skill = 0; skill < SKILL_COUNT; skill++) {
            char who[32];
            snprintf(who, sizeof who, "%d %s", count, bot_skill_names[skill]);
            Trial trial = base;
            trial.bots[skill] = count;
            print_coop_row(who, trial);
        }
    }
    for (int32_t skill = 0; skill < SKILL_COUNT; skill++) {
        char who[32];
        snprintf(who, sizeof who, "1 %s, `classic`", bot_skill_names[skill]);
        Trial trial = base;
        trial.rules = trial_rules(DIFFICULTY_CLASSIC);
        trial.bots[skill] = 1;
        print_coop_row(who, trial);
    }
}

static void report_versus(void) {
    puts("| Map | Kills by easy / normal / hard | By gun / cannon / missile | Longest in one spot "
         "|\n"
         "| --- | --- | --- | --- |");
    for (size_t i = 0; i <= catalog_count(); i++) {
        const char *map = i < catalog_count() ? catalog_at(i)->name : "random";
        if (i < catalog_count() && !catalog_at(i)->suits[MODE_DEATHMATCH]) {
            continue;
        }
        const Findings f = trial_play(&(Trial){.mode = MODE_DEATHMATCH,
                                               .map = map,
                                               .rules = trial_rules(DIFFICULTY_NORMAL),
                                               .bots = {2, 2, 2},
                                               .seconds = 600,
                                               .seed = 1});
        printf("| `%s` | %u / %u / %u | %u / %u / %u | %.1f s |\n", map, f.kills_by_skill[0],
               f.kills_by_skill[1], f.kills_by_skill[2], f.kills_by_weapon[0], f.kills_by_weapon[1],
               f.kills_by_weapon[2], (double)f.longest_stuck_s);
    }
}

// Processor time, so that other programs on the machine do not count.
static double thread_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

typedef struct {
    double think_us, act_us;
} Cost;

static Cost measure_cost(const Trial *trial) {
    BotMatch *match = trial_start(trial);
    Cost total = {0};
    double thoughts = 0;
    const int32_t ticks = trial->seconds * TICKS_PER_S;
    for (int32_t tick = 0; tick < ticks; tick++) {
        // Reading the clock takes time too, so each span has an empty one taken off.
        for (PlayerSlot slot = 0; slot < match->player_count; slot++) {
            if (brain_is_due(match->brains[slot])) {
                const Scene *scene = bot_match_scene(match, slot);
                const double before_us = thread_us();
                const double start_us = thread_us();
                brain_think(match->brains[slot], &match->arena, scene);
                total.think_us += thread_us() - start_us - (start_us - before_us);
                thoughts++;
            }
        }
        const double before_us = thread_us();
        const double start_us = thread_us();
        for (PlayerSlot slot = 0; slot < match->player_count; slot++) {
            match->inputs[slot] =
                brain_act(match->brains[slot], &match->arena, world_vehicle(match->world, slot));
        }
        total.act_us += thread_us() - start_us - (start_us - before_us);
        bot_match_step_world(match);
    }
    const Cost mean = {total.think_us / thoughts, total.act_us / ticks / match->player_count};
    bot_match_destroy(match);
    return mean;
}

static void report_load(void) {
    static const struct {
        const char *map;
        Mode mode;
        int32_t bots;
    } cases[] = {
        {"random:48x27", MODE_DEATHMATCH, 16},
        {"random:100x56", MODE_DEATHMATCH, 64},
        {"random:300x300", MODE_DEATHMATCH, 1000},
        {"ledges", MODE_DEATHMATCH, 16},
        {"random", MODE_COOP, 250},
    };
    puts("| Match | In view | Turns a second | Firing | Per thought | Per tick |\n"
         "| --- | --- | --- | --- | --- | --- |");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Trial trial = {.mode = cases[i].mode,
                             .map = cases[i].map,
                             .rules = trial_rules(DIFFICULTY_NORMAL),
                             .bots[SKILL_NORMAL] = cases[i].bots,
                             .seconds = 60,
                             .seed = 1};
        const Findings findings = trial_play(&trial);
        const Cost cost = measure_cost(&trial);
        printf("| %d, %s, `%s` | %.1f | %.1f | %.0f%% | %.1f µs | %.2f µs |\n", cases[i].bots,
               mode_names[trial.mode], trial.map, (double)findings.players_in_view,
               (double)findings.turns_per_s, 100 * (double)findings.firing_share, cost.think_us,
               cost.act_us);
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*print)(void);
    } tables[] = {{"coop", report_coop}, {"versus", report_versus}, {"load", report_load}};
    for (size_t i = 0; argc == 2 && i < COUNT_OF(tables); i++) {
        if (strcmp(argv[1], tables[i].name) == 0) {
            tables[i].print();
            return 0;
        }
    }
    const bool asked = argc == 2 && strcmp(argv[1], "--help") == 0;
    fputs("Usage: sortie-balance coop|versus|load\n"
          "Plays simulated matches between bots, and prints a table of how they went.\n",
          asked ? stdout : stderr);
    return asked ? 0 : 2;
}
