#include "client/bots/run/sampler.h"

#include "platform/clock.h"

enum {
    SILENCE_US = 250 * US_PER_MS,
    UNHEARD_US = 500 * US_PER_MS, // the server lets go of the controls after this long
};

// The cosine of 45 degrees, and a little for the stick's coarse steps.
static const float TURN_COSINE = 0.7072F;

static void record_gap(const Sampler *sampler, Metrics *metrics) {
    histogram_add(&metrics->distributions[MEASURE_SNAPSHOT_GAP_MS],
                  (double)(sampler->read_us - sampler->snapshot_us) / US_PER_MS);
}

// Ticks are timed from snapshot to snapshot, so that a short window's edges do not skew the rate.
// A silence is counted as it goes on, or a server that never spoke again would keep its good rate.
static void read_server_ticks(Sampler *sampler, const ClientStats *stats, int64_t now_us,
                              Metrics *metrics) {
    const uint64_t ticks = stats->server_ticks - sampler->stats.server_ticks;
    if (ticks > 0 || now_us - sampler->ticks_counted_us > SILENCE_US) {
        metrics->counters[COUNTER_SERVER_TICKS] += ticks;
        metrics->counters[COUNTER_SERVER_TICKS_US] +=
            (uint64_t)(now_us - sampler->ticks_counted_us);
        sampler->ticks_counted_us = now_us;
    }
}

static void read_play(const Sampler *sampler, const ClientStats *now, int64_t now_us,
                      Metrics *metrics) {
    const ClientStats *then = &sampler->stats;
    uint64_t *counters = metrics->counters;
    counters[COUNTER_PLAYED_US] += (uint64_t)(now_us - sampler->read_us);
    counters[COUNTER_PLAYED_DOWN_BYTES] += now->traffic.bytes_in - then->traffic.bytes_in;
    counters[COUNTER_PLAYED_UP_BYTES] += now->traffic.bytes_out - then->traffic.bytes_out;
    counters[COUNTER_SNAPSHOTS] += now->snapshots - then->snapshots;
    counters[COUNTER_SNAPSHOTS_LOST] += now->snapshots_lost - then->snapshots_lost;
    counters[COUNTER_SNAPSHOTS_REORDERED] += now->snapshots_reordered - then->snapshots_reordered;
    counters[COUNTER_INPUTS] +=
        now->inputs_used + now->inputs_lost - then->inputs_used - then->inputs_lost;
    counters[COUNTER_INPUTS_LOST] += now->inputs_lost - then->inputs_lost;
    counters[COUNTER_MOVES] += now->moves - then->moves;
    counters[COUNTER_FRAMES] += now->frames - then->frames;
    counters[COUNTER_STALLED_FRAMES] += now->stalled_frames - then->stalled_frames;
    counters[COUNTER_LIVING_TICKS] += now->living_ticks - then->living_ticks;
    counters[COUNTER_FIRING_TICKS] += now->firing_ticks - then->firing_ticks;
}

static void read_totals(const ClientStats *then, const ClientStats *now, Metrics *metrics) {
    uint64_t *counters = metrics->counters;
    counters[COUNTER_DOWN_BYTES] += now->traffic.bytes_in - then->traffic.bytes_in;
    counters[COUNTER_UP_BYTES] += now->traffic.bytes_out - then->traffic.bytes_out;
    counters[COUNTER_DESYNCS] += now->desyncs - then->desyncs;
    counters[COUNTER_KILLS] += now->kills - then->kills;
    counters[COUNTER_DEATHS] += now->deaths - then->deaths;
}

void sampler_read(Sampler *sampler, const ClientStats *stats, ClientState state, int64_t now_us,
                  Metrics *metrics) {
    read_totals(&sampler->stats, stats, metrics);
    if (sampler->started) {
        read_play(sampler, stats, now_us, metrics);
        read_server_ticks(sampler, stats, now_us, metrics);
    } else {
        sampler->ticks_counted_us = now_us;
    }
    sampler->read_us = now_us;
    const bool heard = stats->snapshots > sampler->stats.snapshots;
    if (heard && sampler->started) {
        record_gap(sampler, metrics);
    }
    // Snapshots pause by design while a map loads.
    if (heard || !sampler->started || state == CLIENT_LOADING) {
        sampler->snapshot_us = now_us;
    }
    if (stats->inputs_used > sampler->stats.inputs_used) {
        sampler->is_steering = true;
        sampler->input_used_us = now_us;
    }
    sampler->is_steering &= state == CLIENT_PLAYING;
    sampler->started |= state == CLIENT_PLAYING;
    sampler->stats = *stats;
}

bool sampler_is_silent(const Sampler *sampler) {
    return sampler->read_us - sampler->snapshot_us > SILENCE_US;
}

Activity sampler_activity(const Sampler *sampler, const View *view) {
    if (view != NULL && view->match.paused) {
        return ACTIVITY_PAUSED;
    }
    if (view != NULL && view->self == NO_INDEX) {
        return ACTIVITY_SPECTATING;
    }
    if (view == NULL || !sampler->is_steering) {
        return ACTIVITY_LOADING;
    }
    if (sampler->read_us - sampler->input_used_us > UNHEARD_US) {
        return ACTIVITY_UNHEARD;
    }
    return view->match.phase == PHASE_PLAYING ? ACTIVITY_IN_ROUND : ACTIVITY_BETWEEN_ROUNDS;
}

void sampler_close(const Sampler *sampler, Metrics *metrics) {
    if (sampler_is_silent(sampler)) {
        record_gap(sampler, metrics);
    }
}

void sampler_count_turn(Sampler *sampler, Input input, Metrics *metrics) {
    const Vec2 direction = vec2_unit(input_stick(input));
    if (!vec2_is_zero(direction) && vec2_dot(direction, sampler->direction) <= TURN_COSINE) {
        metrics->counters[COUNTER_TURNS] += !vec2_is_zero(sampler->direction);
        sampler->direction = direction;
    }
}

void sampler_count_scene(const Scene *scene, Metrics *metrics) {
    metrics->counters[COUNTER_SCENES]++;
    for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        metrics->counters[COUNTER_PLAYERS_SEEN] +=
            body_is_vehicle(body->kind) && rect_contains(scene->camera, body->position);
    }
}

// One update that is a second late stands for sixty that never ran, and is weighed as such.
void sampler_count_lateness(int64_t late_us, Metrics *metrics) {
    const uint64_t missed = (uint64_t)((double)late_us / TICK_US);
    metrics->counters[COUNTER_UPDATES_DUE] += 1 + missed;
    metrics->counters[COUNTER_UPDATES_MISSED] += missed;
    histogram_add(&metrics->distributions[MEASURE_GENERATOR_LATE_MS], (double)late_us / US_PER_MS);
}
