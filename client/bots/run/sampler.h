// gauge.h: turns one connection's running totals and inputs into additions to a tally.
#pragma once

#include "client/bots/report/metrics.h"

// Zero it for each new connection.
typedef struct {
    ClientStats stats; // as of the last reading
    bool started;      // the first snapshot has come
    int64_t read_us;
    int64_t snapshot_us;      // when the newest came, or the next was last not to be expected
    int64_t ticks_counted_us; // the server's ticks are counted up to this moment
    Vec2 direction;           // of the stick, when it last turned
} Gauge;

// Call after each client_update.
void gauge_read(Gauge *gauge, const ClientStats *stats, ClientState state, int64_t now_us,
                Tally *tally);
// Counts the silence that a connection ends in.
void gauge_close(const Gauge *gauge, Tally *tally);
// True if the server has missed several snapshots in a row, up to the last reading.
bool gauge_is_silent(const Gauge *gauge);

// Call with each input of a living bot.
void gauge_steer(Gauge *gauge, Input input, Tally *tally);
void gauge_look(const Scene *scene, Tally *tally);
// Call with how long after its due time each update ran.
void gauge_lateness(int64_t late_us, Tally *tally);
