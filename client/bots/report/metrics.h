// metrics.h: what was counted over some stretch of time. Metrics add up exactly, across seconds,
// threads and machines; every rate and percentile is worked out from one afterwards.
#pragma once

#include "base/histogram.h"
#include "client/core/client.h"

// What a bot is doing. It is playing only in the first two.
typedef enum {
    ACTIVITY_IN_ROUND,
    ACTIVITY_BETWEEN_ROUNDS,
    ACTIVITY_PAUSED,
    ACTIVITY_SPECTATING,
    ACTIVITY_LOADING, // until the server has used its first input on that map
    ACTIVITY_UNHEARD, // the server is not seen to use its inputs
    ACTIVITY_AWAY,    // left for --churn, or joining again
    ACTIVITY_ABSENT,  // not yet joined, or failed
    ACTIVITY_COUNT
} Activity;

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
    COUNTER_RELAYED,       // times that a bot's bad link had datagrams to send on
    COUNTER_RELAYED_BADLY, // and did so over a tick late
    // A report from version 0.1.0 lacks the rest.
    FIRST_OPTIONAL_COUNTER,
    COUNTER_SNAPSHOTS_REORDERED = FIRST_OPTIONAL_COUNTER,
    COUNTER_INPUTS,
    COUNTER_INPUTS_LOST,
    COUNTER_MOVES,
    COUNTER_JOINED_BY_RELAY, // for the whole run, like COUNTER_JOINED
    FIRST_ACTIVITY_COUNTER,  // the bots' time in each Activity, in microseconds
    COUNTER_COUNT = FIRST_ACTIVITY_COUNTER + ACTIVITY_COUNT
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
enum {
    FAILURE_UNKNOWN_HOST = REASON_COUNT,
    FAILURE_NOT_TRIED,
    FAILURE_STUCK_LOADING,
    FAILURE_INPUT_IGNORED,
    FAILURE_NO_SOCKET,
    FAILURE_COUNT
};

const char *failure_name(uint32_t failure);
const char *failure_sentence(uint32_t failure);

// Zeroed is empty.
typedef struct {
    uint64_t counters[COUNTER_COUNT];
    uint64_t failures[FAILURE_COUNT];
    Histogram distributions[DISTRIBUTION_COUNT];
    bool is_unknown[COUNTER_COUNT]; // a merged report lacked it, so the sum is not the whole
} Metrics;

void metrics_add(Metrics *into, const Metrics *other);
// Replaces the parts of `window` that are reported for the whole run.
void metrics_take_whole_run(Metrics *window, const Metrics *whole);

uint64_t metrics_failures(const Metrics *metrics);
// One counter divided by another; NAN if there is nothing to divide by, or either is unknown.
double metrics_ratio(const Metrics *metrics, Counter amount, Counter per);
// The share of its work that the tester did over a tick late, in its bots or in their bad links.
double metrics_late_share(const Metrics *metrics);
// The share of the bots' time that went on this; NAN if there was none, or it is unknown.
double metrics_activity_share(const Metrics *metrics, Activity activity);
// The mean number of bots that were playing, for metrics that come from one machine.
double metrics_playing(const Metrics *metrics);
// Of the time that bots were playing, the share that was not between rounds; NAN if there was none.
double metrics_round_share_of_play(const Metrics *metrics);
