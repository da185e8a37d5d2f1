// event_queue.h: one client's events, numbered, and kept until acknowledged or a second old.
#pragma once

#include "protocol/snapshot.h"

enum { EVENT_QUEUE_SIZE = 64 };

// Zeroed is empty.
typedef struct {
    uint32_t first, end; // event numbers
    Event events[EVENT_QUEUE_SIZE];
} EventQueue;

// A full queue forgets its oldest.
void event_queue_push(EventQueue *queue, Event event);
void event_queue_acknowledge(EventQueue *queue, uint32_t end);
void event_queue_fill(EventQueue *queue, Tick now, Snapshot *snapshot);
