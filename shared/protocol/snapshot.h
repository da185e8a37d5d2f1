// snapshot.h: one datagram from the server: a view as its differences from one that the client
// already has, the events not yet acknowledged, and what the client needs to keep its clock.
#pragma once

#include "protocol/change_memo.h"
#include "protocol/history.h"
#include "protocol/input_packet.h"
#include "sim/view/event.h"

enum { SNAPSHOT_MAX_EVENTS = 24, BASELINE_MAX_AGE_TICKS = 255 };
enum { SNAPSHOT_SEQUENCE_BITS = 8, ECHO_TICK_BITS = 8, USED_INPUTS_BITS = 8 };

// About the newest input packet that has come. The client sets its clock by it.
typedef struct {
    bool is_known;
    Tick newest_tick;  // of that packet
    Tick arrival_tick; // the first that it could have been used for
    LossLevel loss;
} InputReport;

// Times the round trip of the input packet that came last, even if a newer one had overtaken it.
// Only one snapshot carries each: of several, the quickest would be the one that is timed.
typedef struct {
    bool is_known;
    Tick newest_tick;    // of that packet; its low ECHO_TICK_BITS
    uint32_t held_ticks; // from its arrival to this snapshot
} InputEcho;

typedef struct {
    uint32_t epoch;    // its low EPOCH_BITS
    uint32_t sequence; // its low SNAPSHOT_SEQUENCE_BITS
    InputReport inputs;
    InputEcho echo;
    uint32_t used_inputs;  // ticks of this epoch whose input came in time; its low USED_INPUTS_BITS
    uint32_t tick_cost_us; // of two ticks before; it travels rounded up, by at most 1/16
    uint32_t first_event;  // events are numbered per client
    uint32_t event_count;
    Event events[SNAPSHOT_MAX_EVENTS];
    ChangeMemo *memo; // a writer may lend one
} Snapshot;

// `baseline` may be NULL. Returns the size, or 0 if it does not fit.
size_t snapshot_write(const Arena *arena, Snapshot *snapshot, const Record *baseline,
                      Record *record, uint8_t *out, size_t capacity);

// Reads what needs no baseline, and so holds even for a stale snapshot. False if it is too short.
bool snapshot_peek(const uint8_t *bytes, size_t size, uint32_t *sequence, InputEcho *echo);

typedef enum {
    SNAPSHOT_OK,
    SNAPSHOT_STALE,  // of another epoch, overtaken, or built on a record that we lack
    SNAPSHOT_CORRUPT // it failed to decode, or its result differs from the server's checksum
} SnapshotResult;

// On success, the view is the newest in `history`, and `*baseline_tick` is what it was built on.
SnapshotResult snapshot_read(const Arena *arena, uint32_t epoch, const uint8_t *bytes, size_t size,
                             History *history, Snapshot *snapshot, Tick *baseline_tick);
