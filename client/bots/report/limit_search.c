#include "client/bots/report/limit_search.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

static void record_step(Report *result, const Report *step, const Verdict *verdict) {
    Step *row = &result->steps[result->step_count++];
    *row = (Step){.bots = (uint32_t)step->requested, .grade = verdict->grade};
    text_copy(row->cause, sizeof row->cause, verdict_cause(verdict));
    report_key_figures(step, row->figures);
}

// Those on the limit itself must wait for the end of the search.
static Conditions conditions_for_a_step(const Conditions *all) {
    Conditions some = {0};
    for (uint32_t i = 0; i < all->count; i++) {
        if (!condition_is_on_limit(&all->items[i])) {
            some.items[some.count++] = all->items[i];
        }
    }
    return some;
}

bool limit_search_add_step(Report *result, const Report *step, const Conditions *conditions) {
    Verdict *verdict = memory_alloc(1, sizeof *verdict);
    const Conditions for_step = conditions_for_a_step(conditions);
    verdict_judge(verdict, step, &for_step);
    const bool held = verdict->grade == GRADE_PASS;
    if (held || result->step_count == 0 || verdict_is_breakdown(verdict, step)) {
        report_take_figures(result, step);
    }
    result->interrupted = step->interrupted;
    if (!step->interrupted) {
        record_step(result, step, verdict);
    }
    free(verdict);
    return held && result->step_count < MAX_STEPS;
}
