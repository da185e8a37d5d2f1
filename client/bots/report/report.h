// report.h: all that a run found, or several runs together.
#pragma once

#include "client/bots/report/plan.h"
#include "client/bots/report/series.h"

enum { SENTENCE_BYTES = 384, RUN_ID_BYTES = 17, MAX_PARTS = 256, MAX_RUNS = 4096, MAX_STEPS = 500 };

// From best to worst.
typedef enum { GRADE_PASS, GRADE_INCONCLUSIVE, GRADE_FAIL, GRADE_COUNT } Grade;
extern const char *const grade_names[GRADE_COUNT];

// The figure that only a search has: the largest count that held.
#define LIMIT_FIELD "limit"

// What is kept of each step of a search, and of each run in a merge.
typedef struct {
    const char *name, *label;
    bool is_in_summary; // a terminal is too narrow for them all
} KeyFigure;

enum { KEY_FIGURE_COUNT = 10 };
extern const KeyFigure key_figures[KEY_FIGURE_COUNT];

// Of a name that is known to be among them.
size_t key_figure_index(const char *name);

// One count that --find-limit tried.
typedef struct {
    uint32_t bots;
    Grade grade;
    char cause[SENTENCE_BYTES]; // empty if it held
    double figures[KEY_FIGURE_COUNT];
} Step;

// One file that was merged, or one run within it.
typedef struct {
    char file[SENTENCE_BYTES];
    char id[RUN_ID_BYTES];
    char description[SENTENCE_BYTES];
    uint64_t requested;
    Grade grade;
    char cause[SENTENCE_BYTES];
    double figures[KEY_FIGURE_COUNT]; // NAN for a run in a merged report from version 0.1.0
} Part;

// All its text is clean.
typedef struct Report {
    char id[RUN_ID_BYTES];
    char description[SENTENCE_BYTES]; // the server and the load, in a line
    char load[SENTENCE_BYTES];        // the mode, the map and how the bots played; empty if unknown
    bool interrupted;
    uint32_t step_count; // of a search
    Step steps[MAX_STEPS];
    int64_t started_unix_s;
    uint64_t requested;
    double playing; // the mean number of bots; NAN if a merged report did not say
    // Of merged runs: the shortest window, and the stretch that all windows share.
    double measured_s, measured_from_unix_s, measured_until_unix_s;
    // Of merged runs: the worst, so that an idle machine cannot hide an overloaded one.
    double generator_load, generator_late_share;
    Metrics metrics;
    Series series;
    const struct Report *baseline; // not owned; NULL without --baseline

    // Only of a run that was made here, except that `plan.find_limit` is always known.
    Plan plan;
    char target[HOST_NAME_BYTES + 8];
    char server_name[SERVER_NAME_BYTES];

    // Only of one that was read from a file.
    bool was_merged;
    Part source;
    Figures stated; // of a baseline: the figures as its file gives them

    // Of one that was read or merged: every run that is counted in it.
    Part *runs;
    uint32_t run_count;

    // Only of a merge that was made here.
    uint32_t part_count;
    Part parts[MAX_PARTS];
    uint32_t repeat_count; // files that were left out, since others hold their runs
    char first_repeat[SENTENCE_BYTES];
} Report;

// Empty, with a new id.
Report *report_create(void);
// Safe on NULL.
void report_destroy(Report *report);

Figures report_figures(const Report *report);
void report_key_figures(const Report *report, double figures[KEY_FIGURE_COUNT]);
// Copies all that the figures are made from.
void report_take_figures(Report *into, const Report *other);

void report_add_runs(Report *report, const Part *runs, uint32_t count);
// Sets `load` from a run's description, which is `TARGET "SERVER NAME", LOAD`.
void report_set_load(Report *report, const char *description, BotSkill skill);

// The largest count that held under --find-limit; 0 if none did.
uint32_t report_limit(const Report *report);
// The step that ended the search; NULL if none gave way.
const Step *report_gave_way(const Report *report);
