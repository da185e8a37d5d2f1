// bad_path.h: --lag, --jitter and --loss, as a path that puts a bad link each way before another.
#pragma once

#include "net/path.h"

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

// Takes over `inner`. Destroying it sends at once what it still holds, so that a goodbye arrives.
NetPath *bad_path_create(NetPath *inner, Impairment impairment, uint64_t seed);
