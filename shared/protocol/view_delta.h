// view_delta.h: a view as its differences from an older one.
//
// Each value is guessed from what both ends already know, and only the miss is sent.
#pragma once

#include "base/stream.h"
#include "protocol/change_memo.h"
#include "sim/view/view.h"

// Both ends know `view->tick`. A reader's view is zeroed up to its bodies; what it reads is in
// range.
// `memo` may be NULL.
void view_delta_serialize(BitStream *stream, const Arena *arena, const View *base, View *view,
                          ChangeMemo *memo);

// The parts of that. Launches come after bodies, because they are placed by whoever fired them.
void view_delta_bodies(BitStream *stream, const Arena *arena, const View *base, View *view,
                       ChangeMemo *memo);
void view_delta_launches(BitStream *stream, const Arena *arena, const View *base, View *view);
void view_delta_objectives(BitStream *stream, const Arena *arena, const Objectives *old,
                           Objectives *now);

// A body's index, or NO_INDEX.
static inline uint16_t view_delta_index(BitStream *stream, uint16_t index) {
    return (uint16_t)(stream_varuint(stream, (uint16_t)(index + 1), 4) - 1);
}

// Guesses get worse with time: how many more bits a miss needs after this many ticks.
static inline uint32_t view_delta_drift_bits(uint32_t ticks) {
    return min_uint(bit_length(ticks >> 2), 4);
}

// Whether a body in an older view can be sent as a change. If not, it is another body.
static inline bool view_delta_same_body(const BodyView *a, const BodyView *b) {
    return a->index == b->index && a->generation == b->generation && a->kind == b->kind &&
           a->team == b->team && a->variant == b->variant && a->owner == b->owner;
}
