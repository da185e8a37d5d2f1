// event_inbox.h: events that have arrived, each kept once until its moment comes on screen.
#pragma once

#include "protocol/snapshot.h"

enum { EVENT_INBOX_SIZE = 128 };

// Zeroed is empty.
typedef struct {
    uint32_t next_number;
    uint32_t count;
    Event events[EVENT_INBOX_SIZE];
} EventInbox;

// Takes those that it has not had before, and forgets any that were left for two seconds.
void event_inbox_accept(EventInbox *inbox, const Snapshot *snapshot, Tick tick);
// `past_tick` is the tick at which other vehicles are being drawn.
bool event_inbox_take(EventInbox *inbox, Tick past_tick, PlayerSlot self, Event *event);
