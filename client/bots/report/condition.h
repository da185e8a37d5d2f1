// condition.h: --require, such as "rtt_ms.p99<50" or "rtt_ms.p99<1.2*baseline".
#pragma once

#include "client/bots/report/report.h"

enum { MAX_CONDITIONS = 64 };

typedef struct {
    char text[96]; // without spaces
    char field[FIGURE_NAME_BYTES];
    bool if_below, if_equal, if_above; // when it holds
    double number;
    bool is_relative; // the number multiplies the baseline's value
} Condition;

typedef struct {
    uint32_t count;
    Condition items[MAX_CONDITIONS];
} Conditions;

// Fails on a field that no report has.
bool conditions_add(Conditions *conditions, const char *text, Error *error);
// Fails on a condition that needs a limit or a baseline's figure which this report will not have.
bool conditions_check(const Conditions *conditions, bool has_limit, const Report *baseline,
                      Error *error);

bool condition_is_on_limit(const Condition *condition);
// What the field is compared with. Only a relative condition needs `baseline`.
double condition_threshold(const Condition *condition, const Report *baseline);
// Never for NAN, which is a field with no samples.
bool condition_holds(const Condition *condition, double value, double threshold);
