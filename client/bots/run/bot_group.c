#include "client/bots/run/bot_group.h"

#include "platform/clock.h"

// A thousand bots come due 60,000 times a second; waking for each would cost more than their work.
enum { PASS_US = 1000 };

static int64_t earlier(int64_t a_us, int64_t b_us) {
    return a_us < b_us ? a_us : b_us;
}

static void send_held(BotGroup *group, uint32_t index, int64_t now_us) {
    Schedule *due = &group->due[index];
    if (due->send_us <= now_us) {
        uint64_t *counters = group->context.metrics.counters;
        counters[COUNTER_RELAYED]++;
        counters[COUNTER_RELAYED_BADLY] += now_us - due->send_us > (int64_t)TICK_US;
    }
    due->send_us = bot_send_held(&group->bots[index], now_us);
}

// Returns when the next bot is due.
static int64_t update_due_bots(BotGroup *group, int64_t now_us) {
    int64_t next_us = NEVER_US;
    for (uint32_t i = 0; i < group->count; i++) {
        Schedule *due = &group->due[i];
        if (earlier(due->update_us, due->send_us) <= now_us) {
            now_us = clock_now_us();
            if (due->update_us <= now_us) {
                sampler_count_lateness(now_us - due->update_us, &group->context.metrics);
                due->update_us = bot_update(&group->bots[i], now_us);
            }
            send_held(group, i, now_us);
        }
        next_us = earlier(next_us, earlier(due->update_us, due->send_us));
    }
    return next_us;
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
}
