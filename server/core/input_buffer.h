// input_buffer.h: one client's inputs, waiting for their ticks. However many it sends, and whatever
// its clock says, exactly one is used per tick.
#pragma once

#include "protocol/snapshot.h"

enum { INPUT_BUFFER_TICKS = 64, INPUT_SILENCE_TICKS = TICKS_PER_S / 2 };

// Zeroed is empty.
typedef struct {
    uint64_t filled; // a bit per place
    Input last;
    int32_t missed_ticks;
    InputReport report;
    uint32_t used_inputs;
    bool owes_echo;
    Tick echo_newest_tick, echo_arrival_tick;
    LossMeter loss;
    Input inputs[INPUT_BUFFER_TICKS];
} InputBuffer;

// Late and far-future inputs are discarded.
void input_buffer_store(InputBuffer *buffer, const InputPacket *packet, Tick next_tick);
// Call for every tick. A missing input repeats the last, and long silence is neutral.
Input input_buffer_take(InputBuffer *buffer, Tick tick);
// Fills in what the snapshot of `tick` tells the client about its inputs.
void input_buffer_report(InputBuffer *buffer, Tick tick, Snapshot *snapshot);
