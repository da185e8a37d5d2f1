// sequence_window.h: tells lost snapshots from overtaken ones, by their sequence numbers.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Zeroed has seen nothing.
typedef struct {
    bool has_started;
    uint32_t newest;
    uint64_t arrived;   // bit N is for the snapshot N before the newest
    uint32_t undecided; // so many of the newest are not yet called lost, since they may still come
    uint32_t deepest;   // the most snapshots that have overtaken one
    uint64_t lost, reordered;
    float recent_loss_share;
} SequenceWindow;

// False for a duplicate.
bool sequence_window_add(SequenceWindow *window, uint32_t sequence);
