#include "server/log/log_limit.h"

#include <ctype.h>
#include <string.h>

#include "base/hash.h"
#include "platform/clock.h"

// The burst of events is enough for the largest server to fill and empty.
static const Rate event_rate = {.burst = 10000, .every_us = US_PER_S / 20};
static const Rate fault_rate = {.burst = 100, .every_us = US_PER_S};
static const Rate fault_kind_rate = {.burst = 10, .every_us = 10 * US_PER_S};

bool log_limit_allows(LogLimit *limit, const char *line, int64_t now_us) {
    const char *level = line + strcspn(line, " ");
    if (strncmp(level, " warning ", 9) != 0 && strncmp(level, " error ", 7) != 0) {
        const bool is_players = strncmp(level, " info player ", 13) == 0;
        return rate_limit_take(is_players ? &limit->players : &limit->events, event_rate, now_us);
    }
    uint64_t kind = 0;
    for (const char *at = level; *at != '\0'; at++) {
        kind = isdigit((unsigned char)*at) ? kind : hash_add(kind, (uint8_t)*at);
    }
    return rate_limit_take(&limit->fault_kinds[kind % LOG_FAULT_KINDS], fault_kind_rate, now_us) &&
           rate_limit_take(&limit->faults, fault_rate, now_us);
}
