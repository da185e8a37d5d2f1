#include "client/core/timing.h"

#include <string.h>

#include "platform/clock.h"

enum { JUMP_TICKS = 8, OUTLIERS_BEFORE_RESTART = 3 };
// Jitter misses on both sides. A long run on one is a server that loses ticks, and must not widen
// the margins.
enum { DRIFT_TICKS = 2, DRIFTS_BEFORE_DOUBT = 5, DRIFTS_BEFORE_RESTART = 10 };
static const double slew_rate = 0.05;
static const double smallest_weight = 0.03;
static const float interval_weight = 0.1F;
static const double ms_per_tick = TICK_US / US_PER_MS;
// Jitter stays within about three mean deviations.
static const double deviations_of_jitter = 3;

static void estimate_restart(Estimate *estimate, double sample) {
    *estimate = (Estimate){.mean = sample, .deviation = estimate->deviation, .samples = 1};
}

static void estimate_add(Estimate *estimate, double sample) {
    const double miss = sample - estimate->mean;
    const int32_t side = (miss > DRIFT_TICKS) - (miss < -DRIFT_TICKS);
    estimate->drifts = side * estimate->drifts > 0 ? estimate->drifts + side : side;
    if (side * estimate->drifts == DRIFTS_BEFORE_RESTART) {
        estimate_restart(estimate, sample);
        return;
    }
    if (estimate->samples > 0 &&
        fabs(miss) > JUMP_TICKS + deviations_of_jitter * estimate->deviation) {
        if (++estimate->outliers == OUTLIERS_BEFORE_RESTART) {
            estimate_restart(estimate, sample);
        }
        return;
    }
    estimate->outliers = 0;
    estimate->samples += estimate->samples < 1000;
    const double weight = fmax(1.0 / estimate->samples, smallest_weight);
    estimate->mean += miss * weight;
    if (estimate->samples > 1 && side * estimate->drifts < DRIFTS_BEFORE_DOUBT) {
        estimate->deviation += (fabs(miss) - estimate->deviation) * weight;
    }
}

// How long before its tick the newest input of a packet should arrive. The one before it needs a
// tick of that. Under loss, the next packet must make it at the worst jitter, and the one after at
// the usual.
static double input_margin_ticks(const Timing *timing) {
    const double jitter = deviations_of_jitter * timing->up.deviation;
    const double spare = (double)timing->up_loss * TICKS_PER_INPUT_PACKET;
    if (timing->up_loss == LOSS_NONE) {
        return 1 + fmax(1.4, jitter);
    }
    return 1 + spare + fmax(jitter, TICKS_PER_INPUT_PACKET + jitter / 10);
}

// One interval between snapshots, and under loss one more for each level.
static double interp_delay_ticks(const Timing *timing) {
    const LossLevel loss = loss_meter_level(&timing->down_loss);
    const double interval = (double)(timing->interval_ticks + 2 * timing->interval_deviation_ticks);
    const double jitter = deviations_of_jitter * timing->down.deviation;
    return interval + fmax(fmax(0.6, jitter), (double)loss * interval + jitter / 2);
}

// A packet that arrives for a tick came, on average, half a tick before it.
static double arrival_lead(const Timing *timing) {
    return timing->up.mean - 0.5;
}

static double slew(double value, double wanted, double elapsed_ticks) {
    return value +
           fmax(-slew_rate * elapsed_ticks, fmin(wanted - value, slew_rate * elapsed_ticks));
}

static void jump_lead(Timing *timing, int64_t now_us) {
    timing->lead = arrival_lead(timing) + input_margin_ticks(timing);
    timing->ignore_reports_until_us = now_us + (int64_t)timing->rtt_ms * US_PER_MS;
    memset(timing->sent, 0, sizeof timing->sent);
}

void timing_advance(Timing *timing, int64_t now_us) {
    if (!timing->has_started) {
        return;
    }
    const double local = (double)(now_us - timing->origin_us) / TICK_US;
    const double elapsed = fmax(local - timing->local, 0);
    timing->local = local;

    const double wanted_lag = timing->down.mean + interp_delay_ticks(timing);
    timing->lag = fabs(wanted_lag - timing->lag) > JUMP_TICKS
                      ? wanted_lag
                      : slew(timing->lag, wanted_lag, elapsed);
    if (timing->is_synced) {
        const double wanted_lead = arrival_lead(timing) + input_margin_ticks(timing);
        if (fabs(wanted_lead - timing->lead) > JUMP_TICKS) {
            jump_lead(timing, now_us);
        } else {
            timing->lead = slew(timing->lead, wanted_lead, elapsed);
        }
    }
}

void timing_note_sent(Timing *timing, Tick newest_tick, int64_t now_us) {
    timing->sent[newest_tick % SENT_RING] = (SentPacket){newest_tick, now_us, timing->lead};
}

static TickTime tick_time_at(const Timing *timing, double server_time) {
    const double whole = floor(server_time);
    return (TickTime){timing->origin_tick + (Tick)(int64_t)whole, (float)(server_time - whole)};
}

static float round_trip_ms(const SentPacket *sent, double held_ticks, int64_t now_us) {
    return (float)fmax((double)(now_us - sent->sent_us) / US_PER_MS - held_ticks * ms_per_tick, 0);
}

float timing_note_echo(Timing *timing, const InputEcho *echo, int64_t now_us) {
    const SentPacket *sent = &timing->sent[echo->newest_tick % SENT_RING];
    if (!echo->is_known || !timing->is_synced || sent->sent_us == 0 ||
        now_us < timing->ignore_reports_until_us) {
        return -1;
    }
    const float rtt_ms = round_trip_ms(sent, echo->held_ticks, now_us);
    timing->rtt_ms = lerp_float(timing->rtt_ms, rtt_ms, 0.1F);
    return rtt_ms;
}

// Each sample is relative to the lead that its packet was sent with, so slewing does not feed back.
static void note_report(Timing *timing, Tick tick, const InputReport *report, int64_t now_us) {
    const SentPacket *sent = &timing->sent[report->newest_tick % SENT_RING];
    if (!report->is_known || report->newest_tick == timing->last_reported_tick ||
        sent->sent_us == 0 || sent->newest_tick != report->newest_tick ||
        now_us < timing->ignore_reports_until_us) {
        return;
    }
    timing->last_reported_tick = report->newest_tick;
    timing->up_loss = report->loss;
    estimate_add(&timing->up, tick_diff(report->arrival_tick, report->newest_tick) + sent->lead);

    if (!timing->is_synced) {
        timing->rtt_ms = round_trip_ms(sent, tick_diff(tick, report->arrival_tick), now_us);
        timing->is_synced = true;
        jump_lead(timing, now_us);
    }
}

void timing_note_snapshot(Timing *timing, Tick tick, const Snapshot *snapshot, int64_t now_us) {
    const uint32_t sent = loss_meter_count(&timing->down_loss, snapshot->sequence);
    if (!timing->has_started) {
        *timing = (Timing){.has_started = true,
                           .origin_tick = tick,
                           .origin_us = now_us,
                           .lag = 3,
                           .interval_ticks = 2,
                           .down_loss = timing->down_loss,
                           .last_snapshot_tick = tick - 2};
    }
    // A long gap is a blackout or a change of map, and says nothing of the server's rate.
    const int32_t gap_ticks = tick_diff(tick, timing->last_snapshot_tick);
    if (gap_ticks > 0 && gap_ticks <= 16) {
        const float miss_ticks = (float)gap_ticks / (float)sent - timing->interval_ticks;
        timing->interval_ticks += miss_ticks * interval_weight;
        timing->interval_deviation_ticks =
            lerp_float(timing->interval_deviation_ticks, fabsf(miss_ticks), interval_weight);
    }
    timing->last_snapshot_tick = tick;
    const TickTime expected = tick_time_at(timing, timing->local);
    estimate_add(&timing->down, tick_diff(expected.tick, tick) + (double)expected.share);

    note_report(timing, tick, &snapshot->inputs, now_us);
}

TickTime timing_predicted(const Timing *timing) {
    return tick_time_at(timing, timing->local + timing->lead);
}

TickTime timing_interpolated(const Timing *timing) {
    return tick_time_at(timing, timing->local - timing->lag);
}

int64_t timing_next_tick_us(const Timing *timing) {
    // At the slowest slew, so that the tick has surely come by then.
    const double wait_ticks = (1 - (double)timing_predicted(timing).share) / (1 - slew_rate);
    return timing->origin_us + (int64_t)((timing->local + wait_ticks) * TICK_US) + 2;
}

float timing_view_delay_ticks(const Timing *timing) {
    // The picture is a tick behind the newest prediction, so that it can lie between two.
    return (float)(timing->lead - 1 + timing->lag);
}

float timing_input_margin_ms(const Timing *timing) {
    return (float)((timing->lead - arrival_lead(timing)) * ms_per_tick);
}

float timing_interp_delay_ms(const Timing *timing) {
    return (float)((timing->lag - timing->down.mean) * ms_per_tick);
}
