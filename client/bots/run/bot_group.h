// bot_group.h: the bots of one thread, each updated when its own tick comes due.
#pragma once

#include "client/bots/run/bot.h"

typedef struct {
    BotContext context;
    uint32_t count;
    Bot *bots;
    int64_t *due_us; // apart from the bots, so that finding those due reads little memory
    Relay *relay;    // NULL on a clean link
    RelayTotals relay_seen;
    uint64_t busy_us; // in the last run, of the thread or its relay, whichever was busier
} BotGroup;

// Updates bots as they come due until the deadline, and adds to the context's metrics.
void bot_group_run_until(BotGroup *group, int64_t deadline_us);
