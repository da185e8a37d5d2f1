#include "client/bots/report/plan.h"

enum { SMALLEST_STEP = 8, JOINS_PER_S = 200, SPARE_FILES = 32 };

uint32_t plan_next_count(const Plan *plan, uint32_t count) {
    const uint32_t step =
        plan->step > 0 ? (uint32_t)plan->step : max_uint(SMALLEST_STEP, count / 4);
    return plan->find_limit ? min_uint(count + step, (uint32_t)plan->count) : (uint32_t)plan->count;
}

double plan_ramp_s(const Plan *plan, uint32_t joiners) {
    return plan->ramp_s >= 0 ? (double)plan->ramp_s : fmax(1, (double)joiners / JOINS_PER_S);
}

uint64_t plan_open_files(const Plan *plan, uint32_t bots) {
    if (!impairment_is_set(plan->impairment)) {
        return bots + SPARE_FILES;
    }
    // A relay has two of its own and one for each bot, which it keeps a while after the bot leaves.
    const uint64_t lingering = (uint64_t)(plan->churn_per_s * (RELAY_IDLE_S + 2));
    return 2 * bots + lingering + 2 * (uint64_t)plan->threads + SPARE_FILES;
}
