#include "client/core/event_inbox.h"

#include <string.h>

enum { FORGET_TICKS = 2 * TICKS_PER_S };

static void remove_at(EventInbox *inbox, uint32_t place, uint32_t count) {
    inbox->count -= count;
    memmove(&inbox->events[place], &inbox->events[place + count],
            (inbox->count - place) * sizeof(Event));
}

void event_inbox_accept(EventInbox *inbox, const Snapshot *snapshot, Tick tick) {
    uint32_t stale = 0;
    while (stale < inbox->count &&
           (inbox->count - stale + snapshot->event_count > EVENT_INBOX_SIZE ||
            tick_diff(tick, inbox->events[stale].tick) > FORGET_TICKS)) {
        stale++;
    }
    if (stale > 0) {
        remove_at(inbox, 0, stale);
    }
    for (uint32_t i = 0; i < snapshot->event_count; i++) {
        const uint32_t number = snapshot->first_event + i;
        if ((int32_t)(number - inbox->next_number) >= 0) {
            inbox->events[inbox->count++] = snapshot->events[i];
            inbox->next_number = number + 1;
        }
    }
}

// What happens to things drawn in the present is late already.
static bool is_overdue(const Event *event, PlayerSlot self) {
    return event->kind == EVENT_BLAST || event->kind == EVENT_LAUNCH ||
           event->kind == EVENT_PICKUP || event->kind == EVENT_WAVE || event->subject == self;
}

bool event_inbox_take(EventInbox *inbox, Tick past_tick, PlayerSlot self, Event *event) {
    for (uint32_t i = 0; i < inbox->count; i++) {
        if (is_overdue(&inbox->events[i], self) ||
            tick_diff(past_tick, inbox->events[i].tick) >= 0) {
            *event = inbox->events[i];
            remove_at(inbox, i, 1);
            return true;
        }
    }
    return false;
}
