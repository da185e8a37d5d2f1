// timing.h: the client's two clocks. One runs ahead of the server, just enough for inputs to arrive
// in time. The other runs behind it, just enough to have a snapshot on either side.
#pragma once

#include "protocol/snapshot.h"

// A moment between two ticks: `share` of the way from `tick` to the next.
typedef struct {
    Tick tick;
    float share;
} TickTime;

// A running mean and spread, in ticks, that starts afresh when the truth has jumped or drifted.
typedef struct {
    double mean, deviation;
    int32_t samples, outliers;
    int32_t drifts; // samples in a row well above the mean or, if negative, below it
} Estimate;

enum { TICKS_PER_INPUT_PACKET = 2, SENT_RING = 1 << ECHO_TICK_BITS };

typedef struct {
    Tick newest_tick;
    int64_t sent_us; // 0 if there is none
    double lead;
} SentPacket;

// Local time is in ticks since the first snapshot came, and server time in ticks since that one's.
typedef struct {
    bool has_started, is_synced;
    Tick origin_tick;
    int64_t origin_us;
    double local;
    double lead; // predicted time minus local time
    double lag;  // local time minus interpolated time
    Estimate up; // the tick at which a packet arrives, minus the local time at which it was due out
    Estimate down;
    float interval_ticks;           // between snapshots
    float interval_deviation_ticks; // 0 unless the server is overloaded
    LossMeter down_loss;
    LossLevel up_loss;
    Tick last_snapshot_tick, last_reported_tick;
    int64_t ignore_reports_until_us; // reports before this are about packets from before a jump
    float rtt_ms;
    SentPacket sent[SENT_RING];
} Timing;

// Call first in each update. Slews both clocks, or jumps them if they are far out.
void timing_advance(Timing *timing, int64_t now_us);
void timing_note_sent(Timing *timing, Tick newest_tick, int64_t now_us);

// Only for a snapshot that is newer than all before.
void timing_note_snapshot(Timing *timing, Tick tick, const Snapshot *snapshot, int64_t now_us);
// For any snapshot, once. Returns the round trip in milliseconds; negative if it shows none.
float timing_note_echo(Timing *timing, const InputEcho *echo, int64_t now_us);

// Inputs are due for every tick up to this one's.
TickTime timing_predicted(const Timing *timing);
TickTime timing_interpolated(const Timing *timing);
int64_t timing_next_tick_us(const Timing *timing);
// How far behind its own vehicle the client draws the others.
float timing_view_delay_ticks(const Timing *timing);

// The delay added on purpose, beyond the one-way trip.
float timing_input_margin_ms(const Timing *timing);
float timing_interp_delay_ms(const Timing *timing);
