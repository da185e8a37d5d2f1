#include "server/core/event_queue.h"

void event_queue_push(EventQueue *queue, Event event) {
    queue->first += queue->end - queue->first == EVENT_QUEUE_SIZE;
    queue->events[queue->end++ % EVENT_QUEUE_SIZE] = event;
}

void event_queue_acknowledge(EventQueue *queue, uint32_t end) {
    if (end - queue->first <= queue->end - queue->first) {
        queue->first = end;
    }
}

void event_queue_fill(EventQueue *queue, Tick now, Snapshot *snapshot) {
    while (queue->first != queue->end &&
           tick_diff(now, queue->events[queue->first % EVENT_QUEUE_SIZE].tick) > TICKS_PER_S) {
        queue->first++;
    }
    snapshot->first_event = queue->first;
    snapshot->event_count = min_uint(queue->end - queue->first, SNAPSHOT_MAX_EVENTS);
    for (uint32_t i = 0; i < snapshot->event_count; i++) {
        snapshot->events[i] = queue->events[(queue->first + i) % EVENT_QUEUE_SIZE];
    }
}
