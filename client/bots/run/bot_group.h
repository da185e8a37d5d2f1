// bot_group.h: the bots of one thread, each updated when its own tick comes due.
#pragma once

#include "client/bots/run/bot.h"

typedef struct {
    int64_t update_us;
    int64_t send_us; // what its bad link holds back
} Schedule;

typedef struct {
    BotContext context;
    uint32_t count;
    Bot *bots;
    Schedule *due;    // apart from the bots, so that finding those due reads little memory
    uint64_t busy_us; // in the last run
} BotGroup;

// Updates bots as they come due until the deadline, and adds to the context's metrics.
void bot_group_run_until(BotGroup *group, int64_t deadline_us);
