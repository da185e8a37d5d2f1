// relay.h: --lag, --jitter and --loss. ENet has no send hook, so a client talks to a relay on
// loopback, whose thread passes real datagrams to and from the server through two bad links.
#pragma once

#include "net/address.h"
#include "net/bad_link.h"

// As the flags give it.
typedef struct {
    float lag_ms; // added to the round trip
    float jitter_ms, loss_percent;
} Impairment;

static inline bool impairment_is_set(Impairment impairment) {
    return impairment.lag_ms > 0 || impairment.jitter_ms > 0 || impairment.loss_percent > 0;
}

// The three rows for an options table, so that every program's flags agree.
#define IMPAIRMENT_OPTIONS(Type, field)                                                            \
    {.name = "lag",                                                                                \
     .type = OPTION_FLOAT,                                                                         \
     .offset = offsetof(Type, field) + offsetof(Impairment, lag_ms),                               \
     .max = 2000,                                                                                  \
     .default_text = "0",                                                                          \
     .value_name = "MS",                                                                           \
     .help = "Add this to the round trip."},                                                       \
        {.name = "jitter",                                                                         \
         .type = OPTION_FLOAT,                                                                     \
         .offset = offsetof(Type, field) + offsetof(Impairment, jitter_ms),                        \
         .max = 1000,                                                                              \
         .default_text = "0",                                                                      \
         .value_name = "MS",                                                                       \
         .help = "Vary the delay by up to this, either way, in each direction."},                  \
    {                                                                                              \
        .name = "loss", .type = OPTION_FLOAT,                                                      \
        .offset = offsetof(Type, field) + offsetof(Impairment, loss_percent), .max = 100,          \
        .default_text = "0", .value_name = "PERCENT",                                              \
        .help = "Lose this share of datagrams in each direction."                                  \
    }

typedef struct Relay Relay;

// A client's socket toward the server is closed after this long without a datagram from it.
enum { RELAY_IDLE_S = 10 };

// Each client that sends to the relay gets a socket of its own toward the server.
Relay *relay_start(Address server, Impairment impairment, uint64_t seed, Error *error);
// Where clients connect instead of the server.
Address relay_address(const Relay *relay);
// First passes on what clients have sent, so that their goodbyes arrive. Safe on NULL.
void relay_stop(Relay *relay);

// What the relay did beyond what was asked of it, since it started.
typedef struct {
    uint64_t datagrams; // passed on
    uint64_t late;      // of those, over a tick after they were due
    uint64_t lost;      // to a full buffer, or for want of a socket
    uint64_t busy_us;
    int64_t worst_late_us;
} RelayTotals;

// May be called from any thread.
RelayTotals relay_totals(const Relay *relay);
