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

static inline bool rate_limit_take(RateLimit *limit, Rate rate, int64_t now_us) {
    if (rate_limit_is_spent(limit, rate, now_us)) {
        return false;
    }
    limit->paid_until_us =
        (limit->paid_until_us > now_us ? limit->paid_until_us : now_us) + rate.every_us;
    return true;
}
