#include "server/log/log_limit.h"

#include <ctype.h>
#include <string.h>

#include "base/hash.h"
#include "platform/clock.h"

typedef struct {
    int64_t burst, interval_us;
} Rate;

// The burst of events is enough for the largest server to fill and empty.
static const Rate event_rate = {.burst = 10000, .interval_us = US_PER_S / 20};
static const Rate fault_rate = {.burst = 100, .interval_us = US_PER_S};
static const Rate fault_kind_rate = {.burst = 10, .interval_us = 10 * US_PER_S};

static bool spend(int64_t *spent_until_us, Rate rate, int64_t now_us) {
    const int64_t until_us =
        (*spent_until_us > now_us ? *spent_until_us : now_us) + rate.interval_us;
    if (until_us - now_us > rate.burst * rate.interval_us) {
        return false;
    }
    *spent_until_us = until_us;
    return true;
}

bool log_limit_allows(LogLimit *limit, const char *line, int64_t now_us) {
    const char *level = line + strcspn(line, " ");
    if (strncmp(level, " warning ", 9) != 0 && strncmp(level, " error ", 7) != 0) {
        const bool is_players = strncmp(level, " info player ", 13) == 0;
        return spend(is_players ? &limit->players_us : &limit->events_us, event_rate, now_us);
    }
    uint64_t kind = 0;
    for (const char *at = level; *at != '\0'; at++) {
        kind = isdigit((unsigned char)*at) ? kind : hash_add(kind, (uint8_t)*at);
    }
    return spend(&limit->fault_kinds_us[kind % LOG_FAULT_KINDS], fault_kind_rate, now_us) &&
           spend(&limit->faults_us, fault_rate, now_us);
}
