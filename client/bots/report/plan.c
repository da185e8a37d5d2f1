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

uint64_t plan_open_files(uint32_t bots) {
    return bots + SPARE_FILES;
}
