#include "client/bots/report/limit_search.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

static void record_step(Report *result, const Report *step, const Verdict *verdict) {
    Step *row = &result->steps[result->step_count++];
    *row = (Step){.bots = (uint32_t)step->requested, .grade = verdict->grade};
    text_copy(row->cause, sizeof row->cause, verdict_cause(verdict));
    const Figures figures = report_figures(step);
    for (size_t i = 0; i < STEP_FIGURE_COUNT; i++) {
        row->figures[i] = figures_value(&figures, step_figure_names[i]);
    }
}

bool limit_search_add_step(Report *result, const Report *step, const Conditions *conditions) {
    Verdict *verdict = memory_alloc(1, sizeof *verdict);
    verdict_judge(verdict, step, conditions);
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
