// condition.h: --require, such as "rtt_ms.p99<50".
#pragma once

#include "client/bots/report/figures.h"

enum { MAX_CONDITIONS = 64 };

typedef struct {
    char text[96]; // without spaces
    char field[FIGURE_NAME_BYTES];
    bool if_below, if_equal, if_above; // when it holds
    double limit;
} Condition;

typedef struct {
    uint32_t count;
    Condition items[MAX_CONDITIONS];
} Conditions;

// Fails on a field that no report has.
bool conditions_add(Conditions *conditions, const char *text, Error *error);
// Never for NAN, which is a field with no samples.
bool condition_holds(const Condition *condition, double value);
