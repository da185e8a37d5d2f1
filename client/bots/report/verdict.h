// verdict.h: judges a report. It does no I/O and reads no clock.
#pragma once

#include "client/bots/report/condition.h"
#include "client/bots/report/report.h"

enum { MAX_FINDINGS = 96 };

// One with GRADE_PASS is only a note.
typedef struct {
    Grade grade;
    char text[SENTENCE_BYTES];
} Finding;

typedef struct {
    Condition condition;
    double value, threshold;
    bool holds;
} Check;

typedef struct {
    Grade grade; // that of the worst finding
    char headline[SENTENCE_BYTES];
    uint32_t finding_count, check_count;
    Finding findings[MAX_FINDINGS]; // the worst first
    Check checks[MAX_CONDITIONS];
} Verdict;

void verdict_judge(Verdict *verdict, const Report *report, const Conditions *conditions);
// Keeps the findings in order, and the grade that of the worst.
void verdict_add_finding(Verdict *verdict, Grade grade, const char *format, ...) PRINTF_LIKE(3, 4);
// The chief reason that it is not a pass; empty if it is.
const char *verdict_cause(const Verdict *verdict);
ExitCode verdict_exit_code(const Verdict *verdict);

// True if a failure is a fault and not a limit: a desync, a server that lost every bot, or a match
// that was stopped.
bool verdict_is_breakdown(const Verdict *verdict, const Report *report);
