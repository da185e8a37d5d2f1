#include "client/bots/run/bot_group.h"

#include "base/clock.h"

// A thousand bots come due 60,000 times a second; waking for each would cost more than their work.
enum { PASS_US = 1000 };

static int64_t earlier(int64_t a_us, int64_t b_us) {
    return a_us < b_us ? a_us : b_us;
}

// Returns when the next bot is due.
static int64_t update_due_bots(BotGroup *group, int64_t now_us) {
    int64_t next_us = NEVER_US;
    for (uint32_t i = 0; i < group->count; i++) {
        if (group->due_us[i] <= now_us) {
            now_us = clock_now_us();
            sampler_count_lateness(now_us - group->due_us[i], &group->context.metrics);
            group->due_us[i] = bot_update(&group->bots[i], now_us);
        }
        next_us = earlier(next_us, group->due_us[i]);
    }
    return next_us;
}

static void read_relay(BotGroup *group) {
    const RelayTotals now = relay_totals(group->relay);
    const RelayTotals then = group->relay_seen;
    uint64_t *counters = group->context.metrics.counters;
    counters[COUNTER_RELAYED] += now.datagrams - then.datagrams + now.lost - then.lost;
    counters[COUNTER_RELAYED_BADLY] += now.late - then.late + now.lost - then.lost;
    if (now.busy_us - then.busy_us > group->busy_us) {
        group->busy_us = now.busy_us - then.busy_us;
    }
    // The verdict excuses a silence by the tester's longest hold-up, wherever that was.
    if (now.worst_late_us > then.worst_late_us) {
        histogram_add(&group->context.metrics.distributions[MEASURE_GENERATOR_LATE_MS],
                      (double)now.worst_late_us / US_PER_MS);
    }
    group->relay_seen = now;
}

void bot_group_run_until(BotGroup *group, int64_t deadline_us) {
    group->busy_us = 0;
    int64_t woke_us = clock_now_us();
    do {
        const int64_t next_us = update_due_bots(group, woke_us);
        group->busy_us += (uint64_t)(clock_now_us() - woke_us);
        clock_sleep_until(
            earlier(next_us > woke_us + PASS_US ? next_us : woke_us + PASS_US, deadline_us));
        woke_us = clock_now_us();
    } while (woke_us < deadline_us);
    if (group->relay != NULL) {
        read_relay(group);
    }
}
