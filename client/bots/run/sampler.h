// sampler.h: turns one connection's running totals and inputs into additions to the metrics.
#pragma once

#include "client/bots/report/metrics.h"

// Zero it for each new connection.
typedef struct {
    ClientStats stats; // as of the last reading
    bool started;      // the first snapshot has come
    int64_t read_us;
    int64_t snapshot_us;      // when the newest came, or the next was last not to be expected
    int64_t ticks_counted_us; // the server's ticks are counted up to this moment
    bool is_steering;         // the server has used an input on this map
    int64_t input_used_us;    // when it was last seen to
    Vec2 direction;           // of the stick, when it last turned
} Sampler;

// Call after each client_update.
void sampler_read(Sampler *sampler, const ClientStats *stats, ClientState state, int64_t now_us,
                  Metrics *metrics);
// Counts the silence that a connection ends in.
void sampler_close(const Sampler *sampler, Metrics *metrics);
// True if the server has missed several snapshots in a row, up to the last reading.
bool sampler_is_silent(const Sampler *sampler);

// As of the last reading. `view` is the client's, which is NULL while it has none.
Activity sampler_activity(const Sampler *sampler, const View *view);

// Call with each input of a living bot.
void sampler_count_turn(Sampler *sampler, Input input, Metrics *metrics);
void sampler_count_scene(const Scene *scene, Metrics *metrics);
// Call with how long after its due time each update ran.
void sampler_count_lateness(int64_t late_us, Metrics *metrics);
