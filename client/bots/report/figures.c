#include "client/bots/report/figures.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "platform/clock.h"

const char *const statistic_names[STATISTIC_COUNT] = {"count", "p50", "p95", "p99", "max"};

const RateSpec rate_specs[RATE_COUNT] = {
    {"server_ticks_per_s", "Server ticks a second", COUNTER_SERVER_TICKS, COUNTER_SERVER_TICKS_US,
     US_PER_S, false},
    {"snapshots_per_s", "Snapshots a second, per bot", COUNTER_SNAPSHOTS, COUNTER_PLAYED_US,
     US_PER_S, true},
    {"down_bytes_per_s", "Bytes down a second, per bot", COUNTER_PLAYED_DOWN_BYTES,
     COUNTER_PLAYED_US, US_PER_S, false},
    {"up_bytes_per_s", "Bytes up a second, per bot", COUNTER_PLAYED_UP_BYTES, COUNTER_PLAYED_US,
     US_PER_S, false},
    {"stall_share", "Share of frames that stalled", COUNTER_STALLED_FRAMES, COUNTER_FRAMES, 1,
     true},
    {"players_in_view", "Players on a bot's screen", COUNTER_PLAYERS_SEEN, COUNTER_SCENES, 1,
     false},
    {"firing_share", "Share of living time spent firing", COUNTER_FIRING_TICKS,
     COUNTER_LIVING_TICKS, 1, false},
    {"direction_changes_per_s", "Direction changes a second", COUNTER_TURNS, COUNTER_LIVING_TICKS,
     TICKS_PER_S, false},
    {"alive_share", "Share of frames with a vehicle to steer", COUNTER_LIVING_TICKS, COUNTER_FRAMES,
     1, false},
    {"input_loss_percent", "Inputs that the server did not have in time, %", COUNTER_INPUTS_LOST,
     COUNTER_INPUTS, 100, true},
};

double figure_round(double value) {
    return round(value * 1e6) / 1e6;
}

void figures_add(Figures *figures, const char *name, double value, bool timed) {
    assert(figures->count < MAX_FIGURES);
    Figure *figure = &figures->items[figures->count++];
    *figure = (Figure){.value = figure_round(value), .timed = timed};
    text_copy(figure->name, sizeof figure->name, name);
}

static void add_member(Figures *figures, const char *group, const char *member, double value,
                       bool timed) {
    char name[FIGURE_NAME_BYTES];
    snprintf(name, sizeof name, "%s.%s", group, member);
    figures_add(figures, name, value, timed);
}

static void add_distribution(Figures *figures, const char *name, const Histogram *histogram,
                             bool timed) {
    static const double shares[STATISTIC_COUNT] = {0, 0.5, 0.95, 0.99, 1};
    add_member(figures, name, statistic_names[0], (double)histogram->count, false);
    for (size_t i = 1; i < STATISTIC_COUNT; i++) {
        const double value =
            histogram->count > 0 ? histogram_percentile(histogram, shares[i]) : (double)NAN;
        add_member(figures, name, statistic_names[i], value, timed);
    }
}

void figures_add_metrics(Figures *figures, const Metrics *metrics) {
    for (size_t i = 0; i < FIRST_WINDOW_COUNTER; i++) {
        figures_add(figures, counter_names[i], (double)metrics->counters[i], false);
    }
    const double relayed = (double)metrics->counters[COUNTER_JOINED_BY_RELAY];
    add_member(figures, "routes", "direct", (double)metrics->counters[COUNTER_JOINED] - relayed,
               false);
    add_member(figures, "routes", "relayed", relayed, false);
    for (uint32_t i = 0; i < FAILURE_COUNT; i++) {
        add_member(figures, "failures", failure_name(i), (double)metrics->failures[i], false);
    }
    for (const RateSpec *rate = rate_specs; rate < rate_specs + RATE_COUNT; rate++) {
        const double value = metrics_ratio(metrics, rate->amount, rate->per) * rate->scale;
        figures_add(figures, rate->name, value, rate->timed);
    }
    const double lost = (double)metrics->counters[COUNTER_SNAPSHOTS_LOST];
    const double reordered = (double)metrics->counters[COUNTER_SNAPSHOTS_REORDERED];
    const double sent = (double)metrics->counters[COUNTER_SNAPSHOTS] + lost + reordered;
    const bool knows_order = sent > 0 && !metrics->is_unknown[COUNTER_SNAPSHOTS_REORDERED];
    figures_add(figures, "loss_percent", sent > 0 ? 100 * lost / sent : (double)NAN, true);
    figures_add(figures, "reordered_percent", knows_order ? 100 * reordered / sent : (double)NAN,
                true);
    figures_add(figures, "in_round_share", metrics_activity_share(metrics, ACTIVITY_IN_ROUND),
                false);
    for (size_t i = 0; i < DISTRIBUTION_COUNT; i++) {
        add_distribution(figures, distribution_specs[i].name, &metrics->distributions[i],
                         i != MEASURE_SERVER_TICK_MS);
    }
}

const Figure *figures_find(const Figures *figures, const char *name) {
    for (size_t i = 0; i < figures->count; i++) {
        if (strcmp(figures->items[i].name, name) == 0) {
            return &figures->items[i];
        }
    }
    return NULL;
}

double figures_value(const Figures *figures, const char *name) {
    const Figure *figure = figures_find(figures, name);
    assert(figure != NULL);
    return figure->value;
}

double figures_statistic(const Figures *figures, const char *distribution, const char *statistic) {
    char name[FIGURE_NAME_BYTES];
    snprintf(name, sizeof name, "%s.%s", distribution, statistic);
    return figures_value(figures, name);
}

NumberText number_text(double value) {
    NumberText number = {"-"};
    if (!isnan(value)) {
        const bool whole = value == floor(value) || fabs(value) >= 100;
        const int decimals = whole ? 0 : 2 - (int)floor(log10(fabs(value)));
        snprintf(number.text, sizeof number.text, "%.*f", min_int(decimals, 6), value);
    }
    return number;
}
