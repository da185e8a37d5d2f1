// loss_meter.h: the share of packets that were lost or overtaken, from the gaps in their short
// sequence numbers. Either way they were of no use, so the clocks keep a margin for both.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SEQUENCE_BITS = 4, SEQUENCE_MASK = (1 << SEQUENCE_BITS) - 1 };

typedef enum { LOSS_NONE, LOSS_SOME, LOSS_HEAVY } LossLevel;

// Zeroed is a meter that has seen nothing.
typedef struct {
    bool has_started;
    uint32_t last_sequence;
    float share;
} LossMeter;

// Only for packets newer than all before. Returns how many were sent since the last, this included.
uint32_t loss_meter_count(LossMeter *meter, uint32_t sequence);
LossLevel loss_meter_level(const LossMeter *meter);
