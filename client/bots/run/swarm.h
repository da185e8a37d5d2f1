// swarm.h: all the bots, spread over threads.
//
// The threads run only inside swarm_run_until. Between calls the caller has every bot to itself,
// so nothing here needs a lock.
#pragma once

#include "client/bots/run/bot.h"

typedef struct {
    const Plan *plan;
    const char *name, *password; // may be empty
    AddressList servers;
    Fingerprint fingerprint; // may be zeroed
    const Endpoint *target;
} SwarmSetup;

typedef struct Swarm Swarm;

// What the setup points to must outlive the swarm. NULL if a thread cannot start.
Swarm *swarm_create(const SwarmSetup *setup, Error *error);
// Every bot says goodbye.
void swarm_destroy(Swarm *swarm);

// Brings the number of bots to `count`. The new ones start joining evenly over the ramp.
void swarm_grow(Swarm *swarm, uint32_t count, int64_t from_us, int64_t ramp_us);
// Has the next bot in turn leave at that time and join again.
void swarm_churn(Swarm *swarm, int64_t at_us);
// Counts every bot that has yet to get in as FAILURE_NOT_TRIED.
void swarm_give_up(Swarm *swarm);

// Returns what was counted since the last call. It lasts until the next.
const Metrics *swarm_run_until(Swarm *swarm, int64_t deadline_us);

typedef struct {
    uint32_t in_state[BOT_STATE_COUNT];
    uint32_t in_activity[ACTIVITY_COUNT];
    uint32_t waiting;          // see bot_is_waiting
    uint32_t silent;           // playing, but hearing no snapshots
    const Client *any_playing; // a client that is in the match, or NULL
} Census;

Census swarm_census(const Swarm *swarm);
