#include "client/core/sequence_window.h"

#include "protocol/snapshot.h"

enum { WINDOW = 64, LEAST_PATIENCE = 8, SEQUENCES = 1 << SNAPSHOT_SEQUENCE_BITS };
// About three seconds of memory.
static const float weight = 0.01F;

static void advance(SequenceWindow *window) {
    const uint32_t patience = min_uint(max_uint(2 * window->deepest, LEAST_PATIENCE), WINDOW - 1);
    window->arrived <<= 1;
    if (window->undecided < patience) {
        window->undecided++;
        return;
    }
    const bool is_lost = (window->arrived >> window->undecided & 1) == 0;
    window->lost += is_lost;
    const float share = lerp_float(window->recent_loss_share, is_lost ? 1 : 0, weight);
    // Resting at zero keeps a long clean run out of slow subnormal numbers.
    window->recent_loss_share = share < 1e-6F ? 0 : share;
}

bool sequence_window_add(SequenceWindow *window, uint32_t sequence) {
    if (!window->has_started) {
        *window = (SequenceWindow){.has_started = true, .newest = sequence, .arrived = UINT64_MAX};
        return true;
    }
    const uint32_t behind = (window->newest - sequence) % SEQUENCES;
    if (behind >= WINDOW) {
        for (uint32_t ahead = SEQUENCES - behind; ahead > 0; ahead--) {
            advance(window);
        }
        window->newest = sequence;
        window->arrived |= 1;
        return true;
    }
    if (window->arrived >> behind & 1) {
        return false;
    }
    window->arrived |= UINT64_C(1) << behind;
    window->reordered += behind < window->undecided;
    window->deepest = max_uint(window->deepest, behind);
    return true;
}
