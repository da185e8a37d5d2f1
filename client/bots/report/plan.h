// plan.h: the load that a run is asked to apply.
#pragma once

#include "ai/brain.h"
#include "net/bad_path.h"

enum { MAX_BOTS = 10000, MAX_THREADS = 64 };

typedef struct {
    int32_t count; // with find_limit, the most to try
    float ramp_s;  // negative: in proportion to the bots that join
    float duration_s;
    bool find_limit;
    int32_t step; // 0: steps that grow with the count
    Impairment impairment;
    float churn_per_s;
    bool hold_fire;
    BotSkill skill;
    int32_t seed;
    int32_t threads;
} Plan;

// The count to measure after `count`, which is 0 at the start.
uint32_t plan_next_count(const Plan *plan, uint32_t count);
// How long this many bots take to start joining.
double plan_ramp_s(const Plan *plan, uint32_t joiners);
// The most files that are open at once with this many bots.
uint64_t plan_open_files(uint32_t bots);
