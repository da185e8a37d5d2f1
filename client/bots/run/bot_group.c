#include "client/bots/run/bot_group.h"

#include "base/clock.h"

// A thousand bots come due 60,000 times a second; waking for each would cost more than their work.
enum { PASS_US = 1000 };

static int64_t earlier(int64_t a_us, int64_t b_us) {
    return a_us < b_us ? a_us : b_us;
}

// The first bot from `from` on that is due, or else the count.
static uint32_t find_due(const Crew *crew, uint32_t from, int64_t now_us) {
    while (from < crew->count && crew->due_us[from] > now_us) {
        from++;
    }
    return min_uint(from, crew->count);
}

static void prefetch(const Crew *crew, uint32_t place, PrefetchDepth depth) {
    if (place < crew->count) {
        bot_prefetch(&crew->bots[place], depth);
    }
}

// A bot has left the cache since its last turn, so the next two are fetched while one plays.
// Returns when the next bot is due.
static int64_t update_due_bots(Crew *crew, int64_t now_us) {
    uint32_t place = find_due(crew, 0, now_us);
    uint32_t next = find_due(crew, place + 1, now_us);
    while (place < crew->count) {
        const uint32_t after_next = find_due(crew, next + 1, now_us);
        prefetch(crew, next, PREFETCH_LINKED);
        prefetch(crew, after_next, PREFETCH_OWN);
        now_us = clock_now_us();
        gauge_lateness(now_us - crew->due_us[place], &crew->context.tally);
        crew->due_us[place] = bot_update(&crew->bots[place], now_us);
        place = next;
        next = after_next;
    }
    int64_t next_us = NEVER_US;
    for (uint32_t i = 0; i < crew->count; i++) {
        next_us = earlier(next_us, crew->due_us[i]);
    }
    return next_us;
}

static void read_relay(Crew *crew) {
    const RelayTotals now = relay_totals(crew->relay);
    const RelayTotals then = crew->relay_seen;
    uint64_t *counters = crew->context.tally.counters;
    counters[COUNTER_RELAYED] += now.datagrams - then.datagrams + now.lost - then.lost;
    counters[COUNTER_RELAYED_BADLY] += now.late - then.late + now.lost - then.lost;
    if (now.busy_us - then.busy_us > crew->busy_us) {
        crew->busy_us = now.busy_us - then.busy_us;
    }
    // The verdict excuses a silence by the tester's longest hold-up, wherever that was.
    if (now.worst_late_us > then.worst_late_us) {
        histogram_add(&crew->context.tally.distributions[MEASURE_GENERATOR_LATE_MS],
                      (double)now.worst_late_us / US_PER_MS);
    }
    crew->relay_seen = now;
}

void crew_run_until(Crew *crew, int64_t deadline_us) {
    crew->busy_us = 0;
    int64_t woke_us = clock_now_us();
    do {
        const int64_t next_us = update_due_bots(crew, woke_us);
        crew->busy_us += (uint64_t)(clock_now_us() - woke_us);
        clock_sleep_until(
            earlier(next_us > woke_us + PASS_US ? next_us : woke_us + PASS_US, deadline_us));
        woke_us = clock_now_us();
    } while (woke_us < deadline_us);
    if (crew->relay != NULL) {
        read_relay(crew);
    }
}
