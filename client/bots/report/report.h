// report.h: all that a run found, or several runs together.
#pragma once

#include "client/bots/report/plan.h"
#include "client/bots/report/series.h"

enum { SENTENCE_BYTES = 384, RUN_ID_BYTES = 17, MAX_PARTS = 256, MAX_RUNS = 4096, MAX_STEPS = 500 };

// From best to worst.
typedef enum { GRADE_PASS, GRADE_INCONCLUSIVE, GRADE_FAIL, GRADE_COUNT } Grade;
extern const char *const grade_names[GRADE_COUNT];

// One count that --find-limit tried.
enum { STEP_FIGURE_COUNT = 7 };
extern const char *const step_figure_names[STEP_FIGURE_COUNT];

typedef struct {
    uint32_t bots;
    Grade grade;
    char cause[SENTENCE_BYTES]; // empty if it held
    double figures[STEP_FIGURE_COUNT];
} Step;

// One file that was merged.
typedef struct {
    char file[SENTENCE_BYTES];
    char id[RUN_ID_BYTES];
    char description[SENTENCE_BYTES];
    uint64_t requested;
    Grade grade;
    char cause[SENTENCE_BYTES];
} Part;

// All its text is clean.
typedef struct {
    char id[RUN_ID_BYTES];
    char description[SENTENCE_BYTES]; // the server and the load, in a line
    int64_t started_unix_s;
    uint64_t requested;
    bool interrupted;
    double playing; // the mean number of bots; NAN if a merged report did not say
    // Of merged runs: the shortest window, and the stretch that all windows share.
    double measured_s, measured_from_unix_s, measured_until_unix_s;
    // Of merged runs: the worst, so that an idle machine cannot hide an overloaded one.
    double generator_load, generator_late_share;
    Metrics metrics;
    Series series;

    // Only of a run that was made here.
    Plan plan;
    char target[HOST_NAME_BYTES + 8];
    char server_name[SERVER_NAME_BYTES];
    uint32_t step_count;
    Step steps[MAX_STEPS];

    // Only of one that was read from a file.
    Part source;
    bool was_merged;

    // Of one that was read or merged: the id of every run that is counted in it.
    uint32_t run_count;
    char run_ids[MAX_RUNS][RUN_ID_BYTES];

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
// Copies all that the figures are made from.
void report_take_figures(Report *into, const Report *other);

// The largest count that held under --find-limit; 0 if none did.
uint32_t report_limit(const Report *report);
// The step that ended the search; NULL if none gave way.
const Step *report_gave_way(const Report *report);
