#include "client/bots/report/participation.h"

#include <inttypes.h>

// Every comparison here is false for NAN, so a figure that is unknown makes no finding.
static const double LEAST_PLAYING_SHARE = 0.5;
static const double MOST_INPUT_LOSS_SHARE = 0.2;
static const double NOTABLE_INPUT_LOSS_SHARE = 0.01;
static const double NOTABLY_LOW_ALIVE_SHARE = 0.5;

static NumberText percent_text(double share) {
    return number_text(100 * share);
}

static bool was_between_rounds(const Metrics *metrics) {
    return metrics_round_share_of_play(metrics) < LEAST_IN_ROUND_SHARE;
}

// What kept the bots from playing however many they were; NULL if nothing did.
static const char *obstacle(const Metrics *metrics) {
    if (metrics_activity_share(metrics, ACTIVITY_PAUSED) > 0) {
        return "The match was paused, so the bots could not play.";
    }
    if (metrics_activity_share(metrics, ACTIVITY_SPECTATING) > 0) {
        return "Bots were left as spectators, so they could not play.";
    }
    if (was_between_rounds(metrics)) {
        return "The bots waited on the results for a round that did not start.";
    }
    if (metrics_ratio(metrics, COUNTER_LIVING_TICKS, COUNTER_FRAMES) == 0) {
        return "No bot had a vehicle to steer.";
    }
    if (metrics_ratio(metrics, COUNTER_MOVES, COUNTER_TURNS) == 0) {
        return "The world stood still: the bots steered, but no vehicle moved.";
    }
    return NULL;
}

bool participation_was_prevented(const Report *report) {
    return obstacle(&report->metrics) != NULL;
}

bool participation_is_short(const Report *report) {
    return report->playing < 0.999 * (double)report->requested;
}

NumberText participation_playing_text(const Report *report) {
    const double steps = report->playing < 10 ? 100 : 10;
    const double shown = floor(report->playing * steps + 1e-6) / steps;
    return number_text(shown < 100 ? shown : floor(shown));
}

static const char *chief_absence(const Metrics *metrics) {
    const double away = metrics_activity_share(metrics, ACTIVITY_AWAY);
    const double loading = metrics_activity_share(metrics, ACTIVITY_LOADING);
    const double unheard = metrics_activity_share(metrics, ACTIVITY_UNHEARD);
    // Each return from churn ends in a spell of loading, which is shorter than the absence.
    if (away > 0 && 2 * away >= fmax(loading, unheard)) {
        return " The rest were mostly leaving or joining; for more load, lower --churn or raise "
               "--count.";
    }
    if (loading > unheard) {
        return " The rest were mostly loading a map.";
    }
    return unheard > 0 ? " The rest were mostly waiting for their inputs to be used." : "";
}

static void judge_count(Verdict *verdict, const Report *report, Grade if_too_few) {
    if (isnan(report->playing)) {
        verdict_add_finding(
            verdict, GRADE_PASS,
            "A report from an earlier version does not say how many of its bots played.");
    } else if (participation_is_short(report)) {
        const bool too_few = report->playing < LEAST_PLAYING_SHARE * (double)report->requested;
        verdict_add_finding(verdict, too_few ? if_too_few : GRADE_PASS,
                            "The load was %s asked: on average %s of %" PRIu64
                            " bots were playing.%s",
                            too_few ? "under half of what was" : "less than",
                            participation_playing_text(report).text, report->requested,
                            chief_absence(&report->metrics));
    }
}

static void note_light_play(Verdict *verdict, const Metrics *metrics) {
    const double waiting = metrics_activity_share(metrics, ACTIVITY_BETWEEN_ROUNDS);
    if (waiting > 0) {
        verdict_add_finding(
            verdict, GRADE_PASS,
            "The bots spent %s%% of their time between rounds, which is a lighter load.",
            percent_text(waiting).text);
    }
    const double alive = metrics_ratio(metrics, COUNTER_LIVING_TICKS, COUNTER_FRAMES);
    if (alive < NOTABLY_LOW_ALIVE_SHARE) {
        verdict_add_finding(
            verdict, GRADE_PASS,
            "The bots had a vehicle for only %s%% of their time, which is a lighter load.",
            percent_text(alive).text);
    }
}

void participation_judge(Verdict *verdict, const Report *report, bool tester_is_overloaded) {
    const Metrics *metrics = &report->metrics;
    if (participation_was_prevented(report)) {
        verdict_add_finding(verdict, GRADE_FAIL, "%s", obstacle(metrics));
        return;
    }
    const Grade if_serious = tester_is_overloaded ? GRADE_INCONCLUSIVE : GRADE_FAIL;
    // Bots that failed or were interrupted have a finding of their own.
    if (metrics_failures(metrics) == 0 && !report->interrupted) {
        judge_count(verdict, report, if_serious);
    }
    const double lost = metrics_ratio(metrics, COUNTER_INPUTS_LOST, COUNTER_INPUTS);
    if (lost > NOTABLE_INPUT_LOSS_SHARE) {
        verdict_add_finding(verdict, lost > MOST_INPUT_LOSS_SHARE ? if_serious : GRADE_PASS,
                            "%s%% of the bots' inputs did not reach the game in time.",
                            percent_text(lost).text);
    }
    note_light_play(verdict, metrics);
}
