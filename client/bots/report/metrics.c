#include "client/bots/report/metrics.h"

#include <assert.h>
#include <string.h>

const char *const counter_names[COUNTER_COUNT] = {
    [COUNTER_JOINED] = "joined",
    [COUNTER_DROPPED] = "dropped",
    [COUNTER_REJOINS] = "rejoins",
    [COUNTER_DESYNCS] = "desyncs",
    [COUNTER_KILLS] = "kills",
    [COUNTER_DEATHS] = "deaths",
    [COUNTER_DOWN_BYTES] = "down_bytes",
    [COUNTER_UP_BYTES] = "up_bytes",
    [COUNTER_PLAYED_US] = "played_us",
    [COUNTER_PLAYED_DOWN_BYTES] = "played_down_bytes",
    [COUNTER_PLAYED_UP_BYTES] = "played_up_bytes",
    [COUNTER_SNAPSHOTS] = "snapshots",
    [COUNTER_SNAPSHOTS_LOST] = "snapshots_lost",
    [COUNTER_SERVER_TICKS] = "server_ticks",
    [COUNTER_SERVER_TICKS_US] = "server_ticks_us",
    [COUNTER_FRAMES] = "frames",
    [COUNTER_STALLED_FRAMES] = "stalled_frames",
    [COUNTER_LIVING_TICKS] = "living_ticks",
    [COUNTER_FIRING_TICKS] = "firing_ticks",
    [COUNTER_TURNS] = "turns",
    [COUNTER_SCENES] = "scenes",
    [COUNTER_PLAYERS_SEEN] = "players_seen",
    [COUNTER_ELAPSED_US] = "elapsed_us",
    [COUNTER_BUSY_US] = "busy_us",
    [COUNTER_UPDATES_DUE] = "updates_due",
    [COUNTER_UPDATES_MISSED] = "updates_missed",
    [COUNTER_RELAYED] = "relayed",
    [COUNTER_RELAYED_BADLY] = "relayed_badly",
    [COUNTER_SNAPSHOTS_REORDERED] = "snapshots_reordered",
    [COUNTER_INPUTS] = "inputs",
    [COUNTER_INPUTS_LOST] = "inputs_lost",
    [COUNTER_MOVES] = "moves",
    [COUNTER_JOINED_BY_RELAY] = "joined_by_relay",
    [FIRST_ACTIVITY_COUNTER + ACTIVITY_IN_ROUND] = "in_round_us",
    [FIRST_ACTIVITY_COUNTER + ACTIVITY_BETWEEN_ROUNDS] = "between_rounds_us",
    [FIRST_ACTIVITY_COUNTER + ACTIVITY_PAUSED] = "paused_us",
    [FIRST_ACTIVITY_COUNTER + ACTIVITY_SPECTATING] = "spectating_us",
    [FIRST_ACTIVITY_COUNTER + ACTIVITY_LOADING] = "loading_us",
    [FIRST_ACTIVITY_COUNTER + ACTIVITY_UNHEARD] = "unheard_us",
    [FIRST_ACTIVITY_COUNTER + ACTIVITY_AWAY] = "away_us",
    [FIRST_ACTIVITY_COUNTER + ACTIVITY_ABSENT] = "absent_us",
};

static_assert(MEASURE_COUNT == 7, "a new Measure needs a row below");

const DistributionSpec distribution_specs[DISTRIBUTION_COUNT] = {
    [MEASURE_JOIN_MS] = {"join_ms", "Time to join", true},
    [MEASURE_RTT_MS] = {"rtt_ms", "Round trip", false},
    [MEASURE_OWN_ERROR_PX] = {"own_error_px", "Error in own position", false},
    [MEASURE_MISSILE_ERROR_PX] = {"missile_error_px", "Error in chasing missiles", false},
    [MEASURE_INPUT_MARGIN_MS] = {"input_margin_ms", "Delay added to inputs", false},
    [MEASURE_INTERP_DELAY_MS] = {"interp_delay_ms", "Delay added to drawing others", false},
    [MEASURE_SERVER_TICK_MS] = {"server_tick_ms", "Server's work per tick", false},
    [MEASURE_SNAPSHOT_GAP_MS] = {"snapshot_gap_ms", "Time between snapshots", true},
    [MEASURE_GENERATOR_LATE_MS] = {"generator_late_ms", "Tester's own lateness", true},
};

const char *failure_name(uint32_t failure) {
    switch (failure) {
    case FAILURE_UNKNOWN_HOST:
        return "unknown_host";
    case FAILURE_NOT_TRIED:
        return "not_tried";
    case FAILURE_STUCK_LOADING:
        return "stuck_loading";
    case FAILURE_INPUT_IGNORED:
        return "input_ignored";
    case FAILURE_NO_SOCKET:
        return "no_socket";
    default:
        return reason_name((Reason)failure);
    }
}

const char *failure_sentence(uint32_t failure) {
    switch (failure) {
    case FAILURE_UNKNOWN_HOST:
        return "The server's name could not be looked up.";
    case FAILURE_NOT_TRIED:
        return "The run ended early, since no bot was left in the game.";
    case FAILURE_STUCK_LOADING:
        return "A map took too long to load, so the bot gave up.";
    case FAILURE_INPUT_IGNORED:
        return "Snapshots came, but the server used none of the bot's inputs, so it gave up.";
    case FAILURE_NO_SOCKET:
        return "The tester could not open a socket; raise its file limit with ulimit -n.";
    default:
        return reason_sentence((Reason)failure);
    }
}

void metrics_add(Metrics *into, const Metrics *other) {
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        into->counters[i] += other->counters[i];
        into->is_unknown[i] |= other->is_unknown[i];
    }
    for (size_t i = 0; i < FAILURE_COUNT; i++) {
        into->failures[i] += other->failures[i];
    }
    for (size_t i = 0; i < DISTRIBUTION_COUNT; i++) {
        histogram_merge(&into->distributions[i], &other->distributions[i]);
    }
}

void metrics_take_whole_run(Metrics *window, const Metrics *whole) {
    window->counters[COUNTER_JOINED_BY_RELAY] = whole->counters[COUNTER_JOINED_BY_RELAY];
    memcpy(window->counters, whole->counters, FIRST_WINDOW_COUNTER * sizeof whole->counters[0]);
    memcpy(window->failures, whole->failures, sizeof whole->failures);
    for (size_t i = 0; i < DISTRIBUTION_COUNT; i++) {
        if (distribution_specs[i].whole_run) {
            window->distributions[i] = whole->distributions[i];
        }
    }
}

uint64_t metrics_failures(const Metrics *metrics) {
    uint64_t total = 0;
    for (size_t i = 0; i < FAILURE_COUNT; i++) {
        total += metrics->failures[i];
    }
    return total;
}

double metrics_ratio(const Metrics *metrics, Counter amount, Counter per) {
    const uint64_t divisor = metrics->counters[per];
    const bool is_known = !metrics->is_unknown[amount] && !metrics->is_unknown[per];
    return is_known && divisor > 0 ? (double)metrics->counters[amount] / (double)divisor
                                   : (double)NAN;
}

double metrics_late_share(const Metrics *metrics) {
    return fmax(metrics_ratio(metrics, COUNTER_UPDATES_MISSED, COUNTER_UPDATES_DUE),
                metrics_ratio(metrics, COUNTER_RELAYED_BADLY, COUNTER_RELAYED));
}

double metrics_activity_share(const Metrics *metrics, Activity activity) {
    double total_us = 0;
    for (size_t i = FIRST_ACTIVITY_COUNTER; i < COUNTER_COUNT; i++) {
        total_us += metrics->is_unknown[i] ? (double)NAN : (double)metrics->counters[i];
    }
    return total_us > 0 ? (double)metrics->counters[FIRST_ACTIVITY_COUNTER + activity] / total_us
                        : (double)NAN;
}

double metrics_playing(const Metrics *metrics) {
    const uint64_t *spent_us = &metrics->counters[FIRST_ACTIVITY_COUNTER];
    return (double)(spent_us[ACTIVITY_IN_ROUND] + spent_us[ACTIVITY_BETWEEN_ROUNDS]) /
           fmax((double)metrics->counters[COUNTER_ELAPSED_US], 1);
}

double metrics_round_share_of_play(const Metrics *metrics) {
    const double in_round = metrics_activity_share(metrics, ACTIVITY_IN_ROUND);
    const double playing = in_round + metrics_activity_share(metrics, ACTIVITY_BETWEEN_ROUNDS);
    return playing > 0 ? in_round / playing : (double)NAN;
}
