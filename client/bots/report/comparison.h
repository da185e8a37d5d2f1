// comparison.h: --baseline. How a report's figures differ from those of an earlier one.
#pragma once

#include "client/bots/report/verdict.h"

enum { MAX_CHANGES = 24 };

// A small change is TREND_LEVEL, since no two runs are the same.
typedef enum { TREND_LEVEL, TREND_BETTER, TREND_WORSE, TREND_COUNT } Trend;
extern const char *const trend_names[TREND_COUNT];

typedef struct {
    const char *field, *label;
    double before, now; // NAN where there were no samples
    NumberText percent; // "+12%"; "-" if either is NAN, or the baseline's is 0
    Trend trend;
} Change;

typedef struct {
    size_t count;
    Change items[MAX_CHANGES];
} Changes;

// The main figures that either report has. Empty without a baseline.
Changes comparison_changes(const Report *report);
// Notes whatever makes the baseline a poor one to compare with.
void comparison_judge(Verdict *verdict, const Report *report);
