// history.h: what recent snapshots decode to. Deltas and checksums use these
// records, never the world. This is the client's list; the server keeps its own packed.
#pragma once

#include "sim/view/view.h"

enum { HISTORY_RECORDS = 40 };

typedef struct {
    int64_t time_us;     // when it was sent, or arrived
    uint32_t events_end; // the number after its last event
    View view;
} Record;

// The record that was dropped last is reused first, so a quick link touches only two or three.
typedef struct {
    Record *storage;
    uint32_t count;
    Record *records[HISTORY_RECORDS + 1]; // oldest first, and then the unused
    Tick ticks[HISTORY_RECORDS];
} History;

History history_create(void);
void history_destroy(History *history);
void history_clear(History *history);

// A record to fill in. It is not part of the history until history_commit.
Record *history_draft(History *history);
// Adds the draft, which must be the newest. A full history drops its oldest.
void history_commit(History *history);
void history_drop_before(History *history, Tick tick);

// These return NULL if there is none. `mask` says which bits of the tick are known.
const Record *history_find(const History *history, Tick tick, uint32_t mask);
const Record *history_newest(const History *history);
