// sortie-balance: plays simulated matches and prints the figures in docs/bots.md.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/command_line.h"
#include "base/memory.h"
#include "base/text.h"
#include "server/maps/catalog.h"
#include "tests/ai/campaigns.h"
#include "tests/ai/contests.h"
#include "tests/ai/gauntlet.h"
#include "tests/ai/habits.h"
#include "tests/ai/trial.h"

enum { COOP_ROUNDS = 20, LONGEST_ROUND_S = 1200 };

typedef struct Request Request;

typedef struct {
    const char *name;
    void (*report)(const Request *request);
    bool (*finds_row)(const Request *request); // that --only names. NULL if it is played whole
} Table;

struct Request {
    const Table *table;
    RuleChoices rules;
    int32_t seed, minutes, rounds;
    char only[64];
};

static bool asks_for(const Request *request, const char *row) {
    return request->only[0] == '\0' || text_matches(row, request->only);
}

// A row's own difficulty, under whatever was set. `normal` rows follow a difficulty that was set.
static Rules rules_for(const Request *request, Difficulty difficulty) {
    RuleChoices choices = request->rules;
    if (difficulty != DIFFICULTY_NORMAL) {
        choices.values.difficulty = difficulty;
    }
    Rules rules = rules_resolve(&choices);
    rules.score_limit = rules.team_score_limit = 0;
    rules.time_limit_s = 0;
    return rules;
}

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

static void report_coop(const Request *request) {
    printf("| Players | Last wave: least / median / most | Seconds: least / median "
           "| Of %d, reached wave 3 | Won |\n| --- | --- | --- | --- | --- |\n",
           COOP_ROUNDS);
    const Trial base = {.mode = MODE_COOP,
                        .map = "frontier",
                        .rules = rules_for(request, DIFFICULTY_NORMAL),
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
        trial.rules = rules_for(request, DIFFICULTY_CLASSIC);
        trial.bots[skill] = 1;
        print_coop_row(who, trial);
    }
}

static void print_campaigns(const Request *request, const char *label, Trial trial) {
    trial.seed = (uint64_t)request->seed;
    const Campaigns played = campaigns_play(trial, request->rounds);
    printf("| %s | %d of %d | %.1f | %.0f |\n", label, played.wins, request->rounds,
           (double)played.mean_wave, (double)played.mean_seconds);
    fflush(stdout);
}

static void report_difficulty(const Request *request) {
    puts("| Players | Won | Mean last wave | Mean seconds |\n| --- | --- | --- | --- |");
    Trial three = campaigns_trial(rules_for(request, DIFFICULTY_NORMAL), SKILL_NORMAL, 3);
    print_campaigns(request, "3 normal", three);
    three.idlers = 1;
    print_campaigns(request, "3 normal, and 1 who does nothing", three);
    for (Difficulty difficulty = 0; difficulty <= DIFFICULTY_BRUTAL; difficulty++) {
        char label[32];
        snprintf(label, sizeof label, "1 hard, at `%s`", difficulty_names[difficulty]);
        print_campaigns(request, label,
                        campaigns_trial(rules_for(request, difficulty), SKILL_HARD, 1));
    }
}

static UpgradeSet upgrades_asked(const Request *request) {
    UpgradeSet asked = 0;
    for (Upgrade upgrade = 0; upgrade < UPGRADE_COUNT; upgrade++) {
        if (asks_for(request, upgrade_specs[upgrade].title)) {
            asked |= UPGRADE_BIT(upgrade);
        }
    }
    return asked;
}

typedef void UpgradeRow(const Request *request, const char *label, UpgradeSet upgrades);

static void print_upgrade_rows(const Request *request, UpgradeRow *print_row) {
    const UpgradeSet asked = upgrades_asked(request);
    print_row(request, "None", 0);
    for (UpgradeSet left = asked; left != 0; left &= left - 1) {
        const Upgrade upgrade = upgrades_first(left);
        print_row(request, upgrade_specs[upgrade].title, UPGRADE_BIT(upgrade));
    }
    if (asked == ALL_UPGRADES) {
        print_row(request, "All", ALL_UPGRADES);
    }
}

// Two bots, since a medic needs a patient. They have the upgrades from the start, and earn no more.
static void print_survival(const Request *request, const char *label, UpgradeSet upgrades) {
    Trial trial = campaigns_trial(rules_for(request, DIFFICULTY_NORMAL), SKILL_NORMAL, 2);
    trial.rules.upgrade_waves = 0;
    trial.upgrades = upgrades;
    print_campaigns(request, label, trial);
}

static void report_survival(const Request *request) {
    puts("| Upgrade | Won | Mean last wave | Mean seconds |\n| --- | --- | --- | --- |");
    print_upgrade_rows(request, print_survival);
}

static void print_gauntlet(const Request *request, const char *label, UpgradeSet upgrades) {
    const Rules rules = rules_for(request, DIFFICULTY_NORMAL);
    const uint64_t seed = (uint64_t)request->seed;
    const GauntletScore score = gauntlet_run(rules, upgrades, seed, request->rounds);
    const Estimate down = gauntlet_seconds_down(rules, upgrades, seed, request->rounds);
    printf("| %s | %.0f ± %.0f | %.0f ± %.0f | %.0f ± %.0f |\n", label, score.seconds.mean,
           score.seconds.error, score.lives_lost.mean, score.lives_lost.error, down.mean,
           down.error);
    fflush(stdout);
}

static void report_upgrades(const Request *request) {
    puts("| Upgrade | Seconds | Lives lost | Seconds down |\n| --- | --- | --- | --- |");
    print_upgrade_rows(request, print_gauntlet);
}

static void report_versus(const Request *request) {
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
                                               .rules = rules_for(request, DIFFICULTY_NORMAL),
                                               .bots = {2, 2, 2},
                                               .seconds = 600,
                                               .seed = 1});
        printf("| `%s` | %u / %u / %u | %u / %u / %u | %.1f s |\n", map, f.kills_by_skill[0],
               f.kills_by_skill[1], f.kills_by_skill[2], f.kills_by_weapon[0], f.kills_by_weapon[1],
               f.kills_by_weapon[2], (double)f.longest_stuck_s);
    }
}

static void report_combat(const Request *request) {
    const Rules rules = rules_for(request, DIFFICULTY_NORMAL);
    puts("| A bot that | Its kills, against an ordinary one | All kills by gun / cannon / missile "
         "| Missiles shot down |\n| --- | --- | --- | --- |");
    for (const Habit *habit = habits; habit < habits + HABIT_COUNT; habit++) {
        if (!asks_for(request, habit->name)) {
            continue;
        }
        const HabitScore score =
            habit_play(habit, &rules, 60 * request->minutes, (uint64_t)request->seed);
        printf("| %s | %.2f× | %.0f / %.0f / %.0f%% | %.0f%% |\n", habit->name,
               habit_kill_ratio(&score), 100 * habit_weapon_share(&score, WEAPON_GUN),
               100 * habit_weapon_share(&score, WEAPON_CANNON),
               100 * habit_weapon_share(&score, WEAPON_MISSILE),
               100.0 * score.missiles_shot_down / max_uint(score.missiles, 1));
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

static void report_load(const Request *request) {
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
                             .rules = rules_for(request, DIFFICULTY_NORMAL),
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

// These play whole rounds, so their limits stay.
static Survey survey_for(const Request *request) {
    return (Survey){rules_resolve(&request->rules), (uint64_t)request->seed, request->rounds,
                    request->only};
}

static void report_rounds(const Request *request) {
    const Survey survey = survey_for(request);
    contests_report_rounds(&survey);
}

static void report_sides(const Request *request) {
    const Survey survey = survey_for(request);
    contests_report_sides(&survey);
}

static void report_fleets(const Request *request) {
    const Survey survey = survey_for(request);
    contests_report_fleets(&survey);
}

static bool finds_upgrade(const Request *request) {
    return upgrades_asked(request) != 0;
}

static bool finds_habit(const Request *request) {
    bool found = false;
    for (HabitKind kind = 0; kind < HABIT_COUNT; kind++) {
        found |= asks_for(request, habits[kind].name);
    }
    return found;
}

static bool finds_contest(const Request *request) {
    const Survey survey = survey_for(request);
    return contests_exist(&survey);
}

static bool take_table(void *values, const char *name, Error *error) {
    static const Table tables[] = {
        {"coop", report_coop, NULL},
        {"difficulty", report_difficulty, NULL},
        {"upgrades", report_upgrades, finds_upgrade},
        {"survival", report_survival, finds_upgrade},
        {"versus", report_versus, NULL},
        {"combat", report_combat, finds_habit},
        {"rounds", report_rounds, finds_contest},
        {"sides", report_sides, finds_contest},
        {"fleets", report_fleets, finds_contest},
        {"load", report_load, NULL},
    };
    Request *request = values;
    if (request->table != NULL) {
        return error_set(error, "name only one table");
    }
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (strcmp(name, tables[i].name) == 0) {
            request->table = &tables[i];
            return true;
        }
    }
    return error_set(error, "there is no table '%.80s'", name);
}

static bool parse_rule(void *field, const char *text, Error *error) {
    return rules_choose_assignment(field, text, error);
}

int main(int argc, char **argv) {
    static const OptionSpec options[] = {
        {"set", OPTION_CUSTOM, OPTION_FIELD(Request, rules), .parse = parse_rule,
         .value_name = "RULE=VALUE", .help = "Set a game rule. Repeat it for more."},
        {"seed", OPTION_INT, OPTION_FIELD(Request, seed), .min = 1, .max = 1000000,
         .default_text = "1", .value_name = "N",
         .help = "For all but coop, versus and load: which matches are played."},
        {"rounds", OPTION_INT, OPTION_FIELD(Request, rounds), .min = 1, .max = 10000,
         .default_text = "20", .value_name = "N",
         .help = "For difficulty, upgrades, survival, sides and fleets: rounds a row."},
        {"only", OPTION_TEXT, OPTION_FIELD(Request, only), .value_name = "NAME",
         .help = "Play only the rows of this mode, map, upgrade or habit."},
        {"minutes", OPTION_INT, OPTION_FIELD(Request, minutes), .min = 1, .max = 600,
         .default_text = "10", .value_name = "N", .help = "For combat: how long each one lasts."},
    };
    const CommandLine program = {
        .name = "sortie-balance",
        .usage =
            "[OPTIONS] coop|difficulty|upgrades|survival|versus|combat|rounds|sides|fleets|load",
        .summary = "Plays simulated matches between bots, and prints a table of how they went.",
        .examples = "  sortie-balance combat --set homing-damage=16\n",
        .options = {options, COUNT_OF(options)},
        .rules = rules_table,
        .take_argument = take_table};
    Request request = {0};
    options_set_defaults(program.options, &request);
    ExitCode exit_code = EXIT_OK;
    if (!command_line_parse(&program, argc, argv, &request, &exit_code)) {
        return (int)exit_code;
    }
    const Table *table = request.table;
    if (table == NULL) {
        fprintf(stderr, "Usage: %s %s\n", program.name, program.usage);
        return EXIT_BAD_USAGE;
    }
    if (table->finds_row == finds_contest && rules_resolve(&request.rules).time_limit_s == 0) {
        fputs("Whole rounds need a time-limit, or one might never end.\n", stderr);
        return EXIT_BAD_USAGE;
    }
    if (request.only[0] != '\0' && (table->finds_row == NULL || !table->finds_row(&request))) {
        fprintf(stderr, "--only: %s has no row to choose by '%s'.\n", table->name, request.only);
        return EXIT_BAD_USAGE;
    }
    table->report(&request);
    return EXIT_OK;
}
