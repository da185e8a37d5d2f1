// rate_limit.h: allows a burst, and then one every so often.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int32_t burst;
    int64_t every_us;
} Rate;

// Zeroed has its whole burst left.
typedef struct {
    int64_t paid_until_us;
} RateLimit;

static inline bool rate_limit_is_spent(const RateLimit *limit, Rate rate, int64_t now_us) {
    return limit->paid_until_us - now_us > (rate.burst - 1) * rate.every_us;
}

// For things of unequal cost: takes `cost_us`, unless that would pay more than `burst_us` ahead.
static inline bool rate_limit_spend(RateLimit *limit, int64_t cost_us, int64_t burst_us,
                                    int64_t now_us) {
    const int64_t until_us =
        (limit->paid_until_us > now_us ? limit->paid_until_us : now_us) + cost_us;
    if (until_us - now_us > burst_us) {
        return false;
    }
    limit->paid_until_us = until_us;
    return true;
}

static inline bool rate_limit_take(RateLimit *limit, Rate rate, int64_t now_us) {
    return rate_limit_spend(limit, rate.every_us, rate.burst * rate.every_us, now_us);
}
