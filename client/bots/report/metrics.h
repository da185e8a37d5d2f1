// metrics.h: what was counted over some stretch of time. Metrics add up exactly, across seconds,
// threads and machines; every rate and percentile is worked out from one afterwards.
#pragma once

#include "base/histogram.h"
#include "client/core/client.h"

typedef enum {
    COUNTER_JOINED,
    COUNTER_DROPPED,
    COUNTER_REJOINS,
    COUNTER_DESYNCS,
    COUNTER_KILLS,
    COUNTER_DEATHS,
    COUNTER_DOWN_BYTES,
    COUNTER_UP_BYTES,
    // Those above are reported for the whole run, and the rest for the measured window.
    FIRST_WINDOW_COUNTER,
    COUNTER_PLAYED_US = FIRST_WINDOW_COUNTER,
    COUNTER_PLAYED_DOWN_BYTES,
    COUNTER_PLAYED_UP_BYTES,
    COUNTER_SNAPSHOTS,
    COUNTER_SNAPSHOTS_LOST,
    COUNTER_SERVER_TICKS,
    COUNTER_SERVER_TICKS_US, // the time that those ticks took
    COUNTER_FRAMES,
    COUNTER_STALLED_FRAMES,
    COUNTER_LIVING_TICKS,
    COUNTER_FIRING_TICKS,
    COUNTER_TURNS,
    COUNTER_SCENES,
    COUNTER_PLAYERS_SEEN,
    COUNTER_ELAPSED_US,
    COUNTER_BUSY_US,
    COUNTER_UPDATES_DUE,
    COUNTER_UPDATES_MISSED,
    COUNTER_RELAYED,
    COUNTER_RELAYED_BADLY, // late or lost by the relay's own fault
    COUNTER_COUNT
} Counter;

extern const char *const counter_names[COUNTER_COUNT];

// The distributions are the client core's Measures, and then the tester's own.
enum { MEASURE_SNAPSHOT_GAP_MS = MEASURE_COUNT, MEASURE_GENERATOR_LATE_MS, DISTRIBUTION_COUNT };

typedef struct {
    const char *name;
    const char *label;
    bool whole_run;
} DistributionSpec;

extern const DistributionSpec distribution_specs[DISTRIBUTION_COUNT];

// Why a bot is not playing: one of the protocol's Reasons, or one of these.
enum { FAILURE_UNKNOWN_HOST = REASON_COUNT, FAILURE_NOT_TRIED, FAILURE_NO_SOCKET, FAILURE_COUNT };

const char *failure_name(uint32_t failure);
const char *failure_sentence(uint32_t failure);

// Zeroed is empty.
typedef struct {
    uint64_t counters[COUNTER_COUNT];
    uint64_t failures[FAILURE_COUNT];
    Histogram distributions[DISTRIBUTION_COUNT];
} Metrics;

void metrics_add(Metrics *into, const Metrics *other);
// Replaces the parts of `window` that are reported for the whole run.
void metrics_take_whole_run(Metrics *window, const Metrics *whole);

uint64_t metrics_failures(const Metrics *metrics);
// One counter divided by another; NAN if there is nothing to divide by.
double metrics_ratio(const Metrics *metrics, Counter amount, Counter per);
// The share of its work that the tester did over a tick late, in its bots or in its relays.
double metrics_late_share(const Metrics *metrics);
