#include "client/bots/run/sampler.h"

#include "base/clock.h"

enum { SILENCE_US = 250 * US_PER_MS };

// The cosine of 45 degrees, and a little for the stick's coarse steps.
static const float TURN_COSINE = 0.7072F;

static void record_gap(const Gauge *gauge, Tally *tally) {
    histogram_add(&tally->distributions[MEASURE_SNAPSHOT_GAP_MS],
                  (double)(gauge->read_us - gauge->snapshot_us) / US_PER_MS);
}

// Ticks are timed from snapshot to snapshot, so that a short window's edges do not skew the rate.
// A silence is counted as it goes on, or a server that never spoke again would keep its good rate.
static void read_server_ticks(Gauge *gauge, const ClientStats *stats, int64_t now_us,
                              Tally *tally) {
    const uint64_t ticks = stats->server_ticks - gauge->stats.server_ticks;
    if (ticks > 0 || now_us - gauge->ticks_counted_us > SILENCE_US) {
        tally->counters[COUNTER_SERVER_TICKS] += ticks;
        tally->counters[COUNTER_SERVER_TICKS_US] += (uint64_t)(now_us - gauge->ticks_counted_us);
        gauge->ticks_counted_us = now_us;
    }
}

static void read_play(const Gauge *gauge, const ClientStats *now, int64_t now_us, Tally *tally) {
    const ClientStats *then = &gauge->stats;
    uint64_t *counters = tally->counters;
    counters[COUNTER_PLAYED_US] += (uint64_t)(now_us - gauge->read_us);
    counters[COUNTER_PLAYED_DOWN_BYTES] += now->traffic.bytes_in - then->traffic.bytes_in;
    counters[COUNTER_PLAYED_UP_BYTES] += now->traffic.bytes_out - then->traffic.bytes_out;
    counters[COUNTER_SNAPSHOTS] += now->snapshots - then->snapshots;
    counters[COUNTER_SNAPSHOTS_LOST] += now->snapshots_lost - then->snapshots_lost;
    counters[COUNTER_FRAMES] += now->frames - then->frames;
    counters[COUNTER_STALLED_FRAMES] += now->stalled_frames - then->stalled_frames;
    counters[COUNTER_LIVING_TICKS] += now->living_ticks - then->living_ticks;
    counters[COUNTER_FIRING_TICKS] += now->firing_ticks - then->firing_ticks;
}

static void read_totals(const ClientStats *then, const ClientStats *now, Tally *tally) {
    uint64_t *counters = tally->counters;
    counters[COUNTER_DOWN_BYTES] += now->traffic.bytes_in - then->traffic.bytes_in;
    counters[COUNTER_UP_BYTES] += now->traffic.bytes_out - then->traffic.bytes_out;
    counters[COUNTER_DESYNCS] += now->desyncs - then->desyncs;
    counters[COUNTER_KILLS] += now->kills - then->kills;
    counters[COUNTER_DEATHS] += now->deaths - then->deaths;
}

void gauge_read(Gauge *gauge, const ClientStats *stats, ClientState state, int64_t now_us,
                Tally *tally) {
    read_totals(&gauge->stats, stats, tally);
    if (gauge->started) {
        read_play(gauge, stats, now_us, tally);
        read_server_ticks(gauge, stats, now_us, tally);
    } else {
        gauge->ticks_counted_us = now_us;
    }
    gauge->read_us = now_us;
    const bool heard = stats->snapshots > gauge->stats.snapshots;
    if (heard && gauge->started) {
        record_gap(gauge, tally);
    }
    // Snapshots pause by design while a map loads.
    if (heard || !gauge->started || state == CLIENT_LOADING) {
        gauge->snapshot_us = now_us;
    }
    gauge->started |= state == CLIENT_PLAYING;
    gauge->stats = *stats;
}

bool gauge_is_silent(const Gauge *gauge) {
    return gauge->read_us - gauge->snapshot_us > SILENCE_US;
}

void gauge_close(const Gauge *gauge, Tally *tally) {
    if (gauge_is_silent(gauge)) {
        record_gap(gauge, tally);
    }
}

void gauge_steer(Gauge *gauge, Input input, Tally *tally) {
    const Vec2 direction = vec2_unit(input_stick(input));
    if (!vec2_is_zero(direction) && vec2_dot(direction, gauge->direction) <= TURN_COSINE) {
        tally->counters[COUNTER_TURNS] += !vec2_is_zero(gauge->direction);
        gauge->direction = direction;
    }
}

void gauge_look(const Scene *scene, Tally *tally) {
    tally->counters[COUNTER_SCENES]++;
    for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        tally->counters[COUNTER_PLAYERS_SEEN] +=
            body_is_vehicle(body->kind) && rect_contains(scene->camera, body->position);
    }
}

// One update that is a second late stands for sixty that never ran, and is weighed as such.
void gauge_lateness(int64_t late_us, Tally *tally) {
    const uint64_t missed = (uint64_t)((double)late_us / TICK_US);
    tally->counters[COUNTER_UPDATES_DUE] += 1 + missed;
    tally->counters[COUNTER_UPDATES_MISSED] += missed;
    histogram_add(&tally->distributions[MEASURE_GENERATOR_LATE_MS], (double)late_us / US_PER_MS);
}
